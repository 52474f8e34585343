package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.Field;

/** The blocks of {@link dev.ridgeline.model.ArgumentBlocks}. */
public enum Arguments implements Field {
    ZSTD_BLOCK(Type.BINARY);

    public static final String FILE = "arguments.arrow";

    private final Type type;

    Arguments(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
