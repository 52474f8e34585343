/** Internal. What all features of the window share. */
@NullMarked
package dev.ridgeline.ui.support;

import org.jspecify.annotations.NullMarked;
