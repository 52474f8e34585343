/** Internal. What is trained and what the profiler is told to record; nothing here has a time on a clock. */
@NullMarked
package dev.ridgeline.samples.job;

import org.jspecify.annotations.NullMarked;
