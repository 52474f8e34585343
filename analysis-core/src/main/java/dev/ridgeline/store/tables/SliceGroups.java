package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The slices in {@link ZoomLevels}. A group that reaches across two rows means nothing, and is never read. */
public enum SliceGroups implements ColumnSpec {
    START_NS(Type.INT64),
    /** The last nanosecond that any of its slices touches. */
    LAST_NS(Type.INT64),
    BUSY_NS(Type.INT64),
    /** The slice that stands for the group. */
    LONGEST(Type.INDEX),
    LONGEST_NAME(Type.INDEX);

    public static final int SHIFT = 2;

    private final Type type;

    SliceGroups(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
