/** The Ranks view: who waits for whom, step by step, and the links between the ranks. */
@NullMarked
package dev.ridgeline.ui.ranks;

import org.jspecify.annotations.NullMarked;
