/** Internal. How long the ranks of a run wait for each other, and the bandwidth of the links between them. */
@NullMarked
package dev.ridgeline.analysis.ranks;

import org.jspecify.annotations.NullMarked;
