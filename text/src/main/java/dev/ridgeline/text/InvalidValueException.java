package dev.ridgeline.text;

/** A value that the user gave is wrong. The caller knows where it came from, and adds that. */
public final class InvalidValueException extends IllegalArgumentException implements HasMessage {
    private final Message text;

    public InvalidValueException(String key, Object... arguments) {
        text = Message.of(key, arguments);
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
