/** Internal. Text in the window: its language, fitting it to a width, and axis labels. */
@NullMarked
package dev.ridgeline.ui.format;

import org.jspecify.annotations.NullMarked;
