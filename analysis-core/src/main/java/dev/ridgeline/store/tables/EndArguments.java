package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** The arguments of end events whose begin events have some too, in order of the latter's references. */
public enum EndArguments implements ColumnSpec {
    ARGUMENTS,
    END_ARGUMENTS;

    @Override
    public Type type() {
        return Type.INT64;
    }
}
