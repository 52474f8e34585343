/** A run on one self-contained page. */
@NullMarked
package dev.ridgeline.export.report;

import org.jspecify.annotations.NullMarked;
