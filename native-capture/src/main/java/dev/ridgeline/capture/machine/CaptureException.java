package dev.ridgeline.capture.machine;

import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import org.jspecify.annotations.Nullable;

/** A failure that is worded for the user: where, why, and what to do. */
public class CaptureException extends RuntimeException implements HasMessage {
    private final Message text;

    /** A failure among the arguments becomes the cause. */
    public CaptureException(String key, @Nullable Object... arguments) {
        this(Message.of(key, arguments), Message.causeAmong(arguments));
    }

    public CaptureException(Message text) {
        this(text, null);
    }

    public CaptureException(Message text, @Nullable Throwable cause) {
        super(text.english(), cause);
        this.text = text;
    }

    @Override
    public Message text() {
        return text;
    }

    /** The connection to the target broke. Trying again connects anew. */
    public static final class ConnectionLost extends CaptureException {
        public ConnectionLost(Message target, @Nullable Throwable cause) {
            super(Message.of("machine.lost", target), cause);
        }
    }
}
