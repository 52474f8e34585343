/** Internal. Runs work off the JavaFX thread, and drops answers that are no longer wanted. */
@NullMarked
package dev.ridgeline.ui.async;

import org.jspecify.annotations.NullMarked;
