/** Internal. A run as a tree of tracks, the user's arrangement of them, and their pixels. Nothing here needs a window. */
@NullMarked
package dev.ridgeline.ui.tracks;

import org.jspecify.annotations.NullMarked;
