/** Internal. Controls and dialogs that several views share. */
@NullMarked
package dev.ridgeline.ui.widgets;

import org.jspecify.annotations.NullMarked;
