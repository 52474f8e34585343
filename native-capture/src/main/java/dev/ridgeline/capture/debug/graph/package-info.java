/** A job's graphs and tensors, read within bounds on memory. Internal. */
@NullMarked
package dev.ridgeline.capture.debug.graph;

import org.jspecify.annotations.NullMarked;
