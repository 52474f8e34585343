/** The Capture panel: from a target and settings to an open timeline. */
@NullMarked
package dev.ridgeline.ui.capture;

import org.jspecify.annotations.NullMarked;
