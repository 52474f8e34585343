package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** Every link twice, once under each of its slices, by slice. */
public enum Links implements ColumnSpec {
    SLICE(Type.INDEX),
    OTHER(Type.INDEX),
    KIND(Type.INT8),
    OUTGOING(Type.INT8);

    private final Type type;

    Links(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
