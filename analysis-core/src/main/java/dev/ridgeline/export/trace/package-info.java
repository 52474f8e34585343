/** Internal. Writes a time range of a run as trace-event JSON or as a table of slices. */
@NullMarked
package dev.ridgeline.export.trace;

import org.jspecify.annotations.NullMarked;
