package dev.ridgeline.store.tables;

import dev.ridgeline.store.arrow.Field;

/** All names. A string's id is its row number. */
public enum Strings implements Field {
    TEXT(Type.TEXT);

    public static final String FILE = "strings.arrow";

    private final Type type;

    Strings(Type type) {
        this.type = type;
    }

    @Override
    public Type type() {
        return type;
    }
}
