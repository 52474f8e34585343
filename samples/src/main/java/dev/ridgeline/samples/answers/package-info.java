/** Internal. What really happened in a schedule, worked out without reading any written file. */
@NullMarked
package dev.ridgeline.samples.answers;

import org.jspecify.annotations.NullMarked;
