package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** Counter samples, by lane and then by time. */
public enum Samples implements ColumnSpec {
    TIME_NS(Type.INT64),
    VALUE(Type.FLOAT64);

    private final Type type;

    Samples(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
