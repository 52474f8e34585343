/** Internal. The panes that describe what is selected: a slice's details, and a range's totals. */
@NullMarked
package dev.ridgeline.ui.details;

import org.jspecify.annotations.NullMarked;
