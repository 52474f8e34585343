/** Internal. Charts drawn on a canvas. Those of JavaFX make a node for each mark, which a thousand ranks would not survive. */
@NullMarked
package dev.ridgeline.ui.charts;

import org.jspecify.annotations.NullMarked;
