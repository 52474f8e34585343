package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The samples in {@link ZoomLevels}. A group that reaches across two counters means nothing, and is never read. */
public enum SampleGroups implements ColumnSpec {
    START_NS(Type.INT64),
    LAST_NS(Type.INT64),
    HIGHEST(Type.FLOAT64),
    LOWEST(Type.FLOAT64),
    LAST_VALUE(Type.FLOAT64);

    public static final int SHIFT = 3;

    private final Type type;

    SampleGroups(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
