package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The lanes that hold anything, in the order in which they are shown. */
public enum Lanes implements ColumnSpec {
    PROCESS(Type.INDEX),
    NAME(Type.INDEX),
    ROLE(Type.INT8),
    /** The first row, or for a counter the first sample. */
    FIRST(Type.INDEX),
    COUNT(Type.INDEX);

    private final Type type;

    Lanes(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
