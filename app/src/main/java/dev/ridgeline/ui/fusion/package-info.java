/** The Fusion view: the verdict, the splits side by side, the cost, and the setting to paste. */
@NullMarked
package dev.ridgeline.ui.fusion;

import org.jspecify.annotations.NullMarked;
