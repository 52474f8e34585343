package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.Field;

/** Counter samples, by lane and then by time. */
public enum Samples implements Field {
    TIME_NS(Type.INT64),
    VALUE(Type.FLOAT64);

    public static final String FILE = "samples.arrow";

    private final Type type;

    Samples(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
