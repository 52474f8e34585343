/** Internal. Measures Ridgeline against a floor taken in the same run, since a machine's speed varies by the minute. */
@NullMarked
package dev.ridgeline.benchmarks;

import org.jspecify.annotations.NullMarked;
