/** Internal. Runs commands on the machine that has the NPUs, wherever it is. */
@NullMarked
package dev.ridgeline.capture.machine;

import org.jspecify.annotations.NullMarked;
