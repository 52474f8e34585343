/** The debugger's messages and service, generated from {@code src/main/protobuf}. Internal. */
@NullMarked
package dev.ridgeline.capture.debug.wire;

import org.jspecify.annotations.NullMarked;
