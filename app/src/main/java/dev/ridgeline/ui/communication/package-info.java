/** Internal. The Communication view: the ranks by their layout, the groups and their collectives, bandwidth and the pipeline's schedule. */
@NullMarked
package dev.ridgeline.ui.communication;

import org.jspecify.annotations.NullMarked;
