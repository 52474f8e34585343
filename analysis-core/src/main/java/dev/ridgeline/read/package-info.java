/**
 * Internal. One package per file format, each feeding the one sink; nothing downstream knows which format a row came
 * from.
 *
 * <p>Readers stream, because one rank's trace can exceed the heap. They repair or skip a damaged event and count it,
 * and fail only when the rest of the file cannot be trusted.
 */
@NullMarked
package dev.ridgeline.read;

import org.jspecify.annotations.NullMarked;
