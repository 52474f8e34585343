package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** Every slice, by row and then by start. A slice's id is its row number here. */
public enum Slices implements ColumnSpec {
    START_NS(Type.INT64),
    DURATION_NS(Type.INT64),

    /** The part that no child covers. */
    SELF_NS(Type.INT64),
    NAME(Type.INDEX),
    PARENT(Type.INDEX),
    KIND(Type.INT8),
    MEANING(Type.INT8),
    ARGUMENTS(Type.INT64);

    private final Type type;

    Slices(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
