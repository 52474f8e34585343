package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** What the process and each of CANN's components has reserved, by time. A row stands only where that changes. */
public enum MemoryReservations implements ColumnSpec {
    TIME_NS(Type.INT64),
    /** Missing for the whole process. */
    COMPONENT(Type.INDEX),
    BYTES(Type.INT64);

    private final Type type;

    MemoryReservations(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
