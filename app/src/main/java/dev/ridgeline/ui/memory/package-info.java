/** Internal. The Memory view: who holds the memory at the peak or any other moment, and what would lower it. */
@NullMarked
package dev.ridgeline.ui.memory;

import org.jspecify.annotations.NullMarked;
