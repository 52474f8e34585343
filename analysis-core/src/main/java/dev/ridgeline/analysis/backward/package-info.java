/** Internal. The forward, backward and optimizer phases of a step, its gradients, and the buckets that carry them. */
@NullMarked
package dev.ridgeline.analysis.backward;

import org.jspecify.annotations.NullMarked;
