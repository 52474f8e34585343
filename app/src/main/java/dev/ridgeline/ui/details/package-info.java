/** Internal. The pane that describes what is selected. */
@NullMarked
package dev.ridgeline.ui.details;

import org.jspecify.annotations.NullMarked;
