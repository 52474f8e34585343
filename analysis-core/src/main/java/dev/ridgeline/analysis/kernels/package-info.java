/** Internal. Kernel time by operator type. */
@NullMarked
package dev.ridgeline.analysis.kernels;

import org.jspecify.annotations.NullMarked;
