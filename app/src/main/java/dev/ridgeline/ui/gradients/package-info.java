/** Internal. BP times across steps and ranks, and one step's gradients and buckets. */
@NullMarked
package dev.ridgeline.ui.gradients;

import org.jspecify.annotations.NullMarked;
