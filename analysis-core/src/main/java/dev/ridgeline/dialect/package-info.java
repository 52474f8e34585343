/** Internal. What names mean: torch_npu, CANN, graph mode, Kineto. The only package that knows a vendor's event names. */
@NullMarked
package dev.ridgeline.dialect;

import org.jspecify.annotations.NullMarked;
