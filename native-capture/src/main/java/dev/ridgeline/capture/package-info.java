/**
 * Internal. The boundary for code that launches processes or reaches an Ascend machine, which the analysis may never
 * do. It uses neither the analysis nor JavaFX.
 */
@NullMarked
package dev.ridgeline.capture;

import org.jspecify.annotations.NullMarked;
