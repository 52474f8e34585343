/** Internal. The moments that a user has named. */
@NullMarked
package dev.ridgeline.ui.markers;

import org.jspecify.annotations.NullMarked;
