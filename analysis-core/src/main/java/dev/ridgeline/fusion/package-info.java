/**
 * Internal. The fusion problem and its exact solution. Pure: arrays in, plans out.
 *
 * <p>Gradients become ready in order and are cut into contiguous buckets. The buckets use one channel, in order; each
 * starts when its last gradient is ready and the channel is free. The best plan finishes first, and among those has the
 * fewest buckets.
 */
@NullMarked
package dev.ridgeline.fusion;

import org.jspecify.annotations.NullMarked;
