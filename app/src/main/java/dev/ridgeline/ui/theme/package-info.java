/** Internal. The light and dark themes, and the colour of each kind of time. */
@NullMarked
package dev.ridgeline.ui.theme;

import org.jspecify.annotations.NullMarked;
