/** Internal. Runs the analyses of one capture in one pass over its tasks, and caches their results. */
@NullMarked
package dev.ridgeline.analysis.capture;

import org.jspecify.annotations.NullMarked;
