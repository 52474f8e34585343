package dev.ridgeline.result;

/** A failure that the user can act on: its message names the file, the cause and the remedy. */
public class RidgelineException extends RuntimeException {
    public RidgelineException(String message) {
        super(message);
    }

    public RidgelineException(String message, Throwable cause) {
        super(message, cause);
    }
}
