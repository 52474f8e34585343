package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.ColumnSpec;

/** All names. A string's id is its row number. */
public enum Strings implements ColumnSpec {
    TEXT(Type.TEXT);

    private final Type type;

    Strings(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
