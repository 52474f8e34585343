package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.Field;

/** The rows of all lanes. Each is a run of slices that never overlap. */
public enum LaneRows implements Field {
    LANE(Type.INDEX),
    FIRST_SLICE(Type.INDEX),
    SLICE_COUNT(Type.INDEX);

    public static final String FILE = "rows.arrow";

    private final Type type;

    LaneRows(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
