/** Internal. Replays a graph of work and dependencies, and finds its critical path and slack. It is pure: arrays in, times out. */
@NullMarked
package dev.ridgeline.replay;

import org.jspecify.annotations.NullMarked;
