package dev.ridgeline.text;

import java.util.concurrent.CancellationException;

/** The user has stopped some work. The message says what is left of it. */
public final class CancelledException extends CancellationException implements HasMessage {
    private final Message text;

    public CancelledException(String key) {
        text = Message.of(key);
    }

    @Override
    public Message text() {
        return text;
    }

    @Override
    public String getMessage() {
        return text.english();
    }
}
