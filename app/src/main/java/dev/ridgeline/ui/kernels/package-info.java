/** The Kernels view: totals by type, name or shape. */
@NullMarked
package dev.ridgeline.ui.kernels;

import org.jspecify.annotations.NullMarked;
