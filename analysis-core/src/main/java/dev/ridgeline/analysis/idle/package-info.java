/** Internal. Every stretch in which a device runs no task, and why. */
@NullMarked
package dev.ridgeline.analysis.idle;

import org.jspecify.annotations.NullMarked;
