package dev.ridgeline.capture.debug.graph;

import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;

/** What a job sent cannot be used. The message is the end of a sentence about it. */
public final class InvalidUploadException extends RuntimeException implements HasMessage {
    private final Message text;

    public InvalidUploadException(String key, Object... arguments) {
        super(Message.of(key, arguments).english(), Message.causeAmong(arguments));
        text = Message.of(key, arguments);
    }

    @Override
    public Message text() {
        return text;
    }
}
