/** Internal. The frame of the window: the run list, the status bar, and the place of each view. */
@NullMarked
package dev.ridgeline.ui.shell;

import org.jspecify.annotations.NullMarked;
