/** Internal. Finds the iteration that repeats in a capture without step markers, and tells prefill from decode. */
@NullMarked
package dev.ridgeline.analysis.iterations;

import org.jspecify.annotations.NullMarked;
