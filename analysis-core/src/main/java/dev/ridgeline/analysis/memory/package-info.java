/** Internal. What holds a device's memory, how that changes from step to step, and what recomputing would free. */
@NullMarked
package dev.ridgeline.analysis.memory;

import org.jspecify.annotations.NullMarked;
