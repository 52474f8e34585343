package dev.ridgeline.store.build;

import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;

/** A source has more of something than an import will hold. The message says what, as in "more than 10 lanes". */
public final class LimitExceededException extends RuntimeException implements HasMessage {
    private final Message text;

    LimitExceededException(Message text) {
        super(text.english());
        this.text = text;
    }

    @Override
    public Message text() {
        return text;
    }
}
