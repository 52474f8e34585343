/** The panel of a live MindSpore job. */
@NullMarked
package dev.ridgeline.ui.live;

import org.jspecify.annotations.NullMarked;
