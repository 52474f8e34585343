package dev.ridgeline.capture.debug.graph;

/** What a job sent cannot be used. The message is the end of a sentence about it. */
public final class Unusable extends RuntimeException {
    public Unusable(String why) {
        super(why);
    }

    Unusable(String why, Throwable cause) {
        super(why, cause);
    }
}
