/** Internal. What a change would gain, and what bounds a step, by replaying the graph of a job. */
@NullMarked
package dev.ridgeline.whatif;

import org.jspecify.annotations.NullMarked;
