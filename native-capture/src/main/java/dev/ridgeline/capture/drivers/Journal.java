package dev.ridgeline.capture.drivers;

/** Hears what a capture does, from any of its threads. */
public interface Journal {
    /** In their order. */
    enum Stage {
        CHECKING,
        RECORDING,
        PARSING,
        DOWNLOADING
    }

    /** A line of ours, or of a program on the target. */
    void tell(String line);

    void warn(String code, String message);

    default void entered(Stage stage) {}

    default void downloaded(long bytes, long of) {}
}
