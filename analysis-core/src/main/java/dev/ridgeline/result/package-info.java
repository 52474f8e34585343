/**
 * Read-only results of the offered API. Later releases add methods and constants here, so callers should not implement
 * these interfaces.
 *
 * <p>Times are nanoseconds. Positions count from the run's origin. A figure that is unknown or does not apply is
 * {@code null}, never 0.
 */
@NullMarked
package dev.ridgeline.result;

import org.jspecify.annotations.NullMarked;
