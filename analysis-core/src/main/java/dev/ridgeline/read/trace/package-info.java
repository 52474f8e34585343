/**
 * Internal. Chrome trace-event JSON, as torch_npu, msprof, Kineto and others write it.
 *
 * <p>The file is cut into chunks at what look like boundaries between events, and the chunks are parsed in parallel.
 * A cut is only a guess: it is trusted once the chunk before it has ended on a whole event, and otherwise the two are
 * joined and parsed again. So text inside a string can cost time, but never changes the result.
 */
@NullMarked
package dev.ridgeline.read.trace;

import org.jspecify.annotations.NullMarked;
