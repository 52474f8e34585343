/**
 * Internal. The workspace: a folder of Arrow files for each capture, and a catalog of runs. It knows no analysis.
 *
 * <p>A capture's folder is written under a temporary name, renamed, and never changed, apart from its disposable cache
 * of results.
 */
@NullMarked
package dev.ridgeline.store;

import org.jspecify.annotations.NullMarked;
