/** Internal. The timeline. A background thread rasters the visible tracks into a frame, and the JavaFX thread copies it to the screen and adds the text. */
@NullMarked
package dev.ridgeline.ui.timeline;

import org.jspecify.annotations.NullMarked;
