package dev.ridgeline.io;

import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.io.IOException;

/** Says what is wrong inside a file. The caller knows which file it is, and adds that and the remedy. */
public final class DamagedFileException extends IOException implements HasMessage {
    private final Message text;

    public DamagedFileException(String key, Object... arguments) {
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
