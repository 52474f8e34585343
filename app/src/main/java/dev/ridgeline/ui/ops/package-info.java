/** The Operators view: results of the ops test kit, beside a baseline or a model's kernels. */
@NullMarked
package dev.ridgeline.ui.ops;

import org.jspecify.annotations.NullMarked;
