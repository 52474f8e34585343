/**
 * The server side of MindSpore's online debugger. {@code DebugSession} is the state machine, and knows no gRPC.
 * Internal.
 */
@NullMarked
package dev.ridgeline.capture.debug;

import org.jspecify.annotations.NullMarked;
