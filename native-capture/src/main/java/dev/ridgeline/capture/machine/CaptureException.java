package dev.ridgeline.capture.machine;

import org.jspecify.annotations.Nullable;

/** A failure that is worded for the user: where, why, and what to do. */
public class CaptureException extends RuntimeException {
    public CaptureException(String message) {
        super(message);
    }

    public CaptureException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The way to the target broke. Trying again connects anew. */
    public static final class ConnectionLost extends CaptureException {
        public ConnectionLost(String target, @Nullable Throwable cause) {
            super("The connection to %s was lost.".formatted(target), cause);
        }
    }
}
