package dev.ridgeline.capture.drivers;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import org.jspecify.annotations.Nullable;

/** Receives the progress of a capture, from any of its threads. */
public interface CaptureListener {
    /** In their order. */
    enum Stage {
        CHECKING,
        RECORDING,
        PARSING,
        DOWNLOADING
    }

    /** A line of ours, or of a program on the target. */
    void log(Message line);

    void warn(WarningCode code, Message message);

    default void entered(Stage stage) {}

    default void downloaded(long bytes, long of) {}

    default void log(String key, @Nullable Object... arguments) {
        log(Message.of(key, arguments));
    }

    default void warn(WarningCode code, String key, @Nullable Object... arguments) {
        warn(code, Message.of(key, arguments));
    }
}
