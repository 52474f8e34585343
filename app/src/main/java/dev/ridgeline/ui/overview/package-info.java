/** Internal. The first view of a run: the answer, where each step's time went, and what the recording lacks. */
@NullMarked
package dev.ridgeline.ui.overview;

import org.jspecify.annotations.NullMarked;
