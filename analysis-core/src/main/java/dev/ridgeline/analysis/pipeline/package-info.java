/** Internal. A pipeline's schedule as its sends and receives show it: micro-batches, phases, and the bubble beside its ideal. */
@NullMarked
package dev.ridgeline.analysis.pipeline;

import org.jspecify.annotations.NullMarked;
