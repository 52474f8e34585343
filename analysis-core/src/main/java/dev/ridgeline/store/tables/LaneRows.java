package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The rows of all lanes. Each is a run of slices that never overlap. */
public enum LaneRows implements ColumnSpec {
    LANE(Type.INDEX),
    FIRST_SLICE(Type.INDEX),
    SLICE_COUNT(Type.INDEX);

    private final Type type;

    LaneRows(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
