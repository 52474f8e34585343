package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** One allocator's totals after each of its allocations and frees, by time. */
public enum MemoryCurve implements ColumnSpec {
    TIME_NS(Type.INT64),
    ALLOCATED_BYTES(Type.INT64),
    RESERVED_BYTES(Type.INT64);

    private final Type type;

    MemoryCurve(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
