/** The Compare view: the open run against an earlier one. */
@NullMarked
package dev.ridgeline.ui.compare;

import org.jspecify.annotations.NullMarked;
