package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.Field;

/** The lanes that hold anything, in the order in which they are shown. */
public enum Lanes implements Field {
    PROCESS(Type.INDEX),
    NAME(Type.INDEX),
    ROLE(Type.INT8),
    /** The first row, or for a counter the first sample. */
    FIRST(Type.INDEX),
    COUNT(Type.INDEX);

    public static final String FILE = "lanes.arrow";

    private final Type type;

    Lanes(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
