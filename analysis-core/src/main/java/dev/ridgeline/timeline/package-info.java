/** Internal. Queries for a view of the timeline, answered from memory-mapped columns. Any thread may ask. */
@NullMarked
package dev.ridgeline.timeline;

import org.jspecify.annotations.NullMarked;
