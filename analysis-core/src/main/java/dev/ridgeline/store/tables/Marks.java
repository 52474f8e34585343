package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** Ranges, and the slices that give a step its structure or explain an idle device, once more by start. */
public enum Marks implements ColumnSpec {
    START_NS(Type.INT64),
    DURATION_NS(Type.INT64),
    SLICE(Type.INDEX),
    LANE(Type.INDEX),
    KIND(Type.INT8),
    MEANING(Type.INT8),
    NAME(Type.INDEX),
    /** A step's number or a range's role; otherwise the slice's name. */
    LABEL(Type.INDEX),
    BYTES(Type.INT64),
    DATA_TYPE(Type.INT8);

    private final Type type;

    Marks(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
