/** Internal. Turns the captures of a run into one graph of work and dependencies. What a profile does not state is inferred from the order and the times. */
@NullMarked
package dev.ridgeline.whatif.graph;

import org.jspecify.annotations.NullMarked;
