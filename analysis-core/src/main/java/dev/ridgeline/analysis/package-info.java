/**
 * Internal. Step tables, phases, gradients and buckets, computed from a capture's tasks and marks alone.
 *
 * <p>Tasks stream by in order of start, so every union of intervals needs only its latest piece in memory.
 */
@NullMarked
package dev.ridgeline.analysis;

import org.jspecify.annotations.NullMarked;
