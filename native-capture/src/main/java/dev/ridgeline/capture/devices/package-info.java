/** Internal. Finds CANN and the NPUs of a machine. */
@NullMarked
package dev.ridgeline.capture.devices;

import org.jspecify.annotations.NullMarked;
