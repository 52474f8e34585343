/** Internal. One driver for each way to record. */
@NullMarked
package dev.ridgeline.capture.drivers;

import org.jspecify.annotations.NullMarked;
