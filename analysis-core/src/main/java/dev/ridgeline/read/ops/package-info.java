/** Reads the result files of the ops test kit. They are small, and are read whole each time rather than imported. */
@NullMarked
package dev.ridgeline.read.ops;

import org.jspecify.annotations.NullMarked;
