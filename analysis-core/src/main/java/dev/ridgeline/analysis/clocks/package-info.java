/** Internal. Puts the ranks of a run on one clock, by the collectives that they share. */
@NullMarked
package dev.ridgeline.analysis.clocks;

import org.jspecify.annotations.NullMarked;
