/** Internal. The frame of the window: menus, the run list, the status bar, and the place of each view. */
@NullMarked
package dev.ridgeline.ui.shell;

import org.jspecify.annotations.NullMarked;
