package dev.ridgeline.model;

import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import org.jspecify.annotations.Nullable;

/** The {@link RidgelineException} that the product throws, whose message can be shown in any language. */
public final class UserException extends RidgelineException implements HasMessage {
    private final Message text;

    /** A failure among the arguments becomes the cause. */
    public UserException(String key, @Nullable Object... arguments) {
        this(Message.of(key, arguments));
        initCause(Message.causeAmong(arguments));
    }

    public UserException(Message text) {
        super(text.english());
        this.text = text;
    }

    @Override
    public Message text() {
        return text;
    }
}
