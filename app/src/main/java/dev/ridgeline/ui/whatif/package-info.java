/** Internal. The What-if view: a change, and the step that the replay predicts for it. */
@NullMarked
package dev.ridgeline.ui.whatif;

import org.jspecify.annotations.NullMarked;
