/** Internal. The Idle view: why the devices stand still, and where. */
@NullMarked
package dev.ridgeline.ui.idle;

import org.jspecify.annotations.NullMarked;
