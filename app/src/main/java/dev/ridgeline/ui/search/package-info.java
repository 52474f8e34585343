/** Internal. Finding slices by name in all of a run's captures. */
@NullMarked
package dev.ridgeline.ui.search;

import org.jspecify.annotations.NullMarked;
