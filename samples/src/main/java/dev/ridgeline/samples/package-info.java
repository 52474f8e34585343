/** Internal. Writes synthetic captures from a schedule of its own, so its answers are independent of the analysis. */
@NullMarked
package dev.ridgeline.samples;

import org.jspecify.annotations.NullMarked;
