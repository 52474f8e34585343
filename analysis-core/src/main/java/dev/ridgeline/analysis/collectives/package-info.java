/** Internal. Reads the collectives of each rank, and matches them across ranks. */
@NullMarked
package dev.ridgeline.analysis.collectives;

import org.jspecify.annotations.NullMarked;
