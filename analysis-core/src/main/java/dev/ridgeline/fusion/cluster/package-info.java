/** Internal. The cost of a collective from a cluster's shape, for when no trace shows it. It is a prior, not a measurement. */
@NullMarked
package dev.ridgeline.fusion.cluster;

import org.jspecify.annotations.NullMarked;
