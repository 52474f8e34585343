/**
 * Internal. The values that every stage shares: whatever the format, a capture is lanes, slices, links and counters.
 */
@NullMarked
package dev.ridgeline.model;

import org.jspecify.annotations.NullMarked;
