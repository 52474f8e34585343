/**
 * Internal. Cursors over a capture's tasks and marks in order of start, and unions of intervals that keep only their
 * latest piece.
 */
@NullMarked
package dev.ridgeline.analysis.scan;

import org.jspecify.annotations.NullMarked;
