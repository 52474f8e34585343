/** Internal. The primitive buffers in which readers hand events to the store, with no object for each event. */
@NullMarked
package dev.ridgeline.batch;

import org.jspecify.annotations.NullMarked;
