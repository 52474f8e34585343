package dev.ridgeline.store.arrow;

import java.util.Locale;

/** A column of a table. A table is an enum of these, and a column's name is its constant's in lower case. */
public interface ColumnSpec {
    /** How a column is laid out. The index and int64 types are nullable. */
    enum Type {
        INT8(1),
        INDEX(4),
        INT64(8),
        FLOAT64(8),
        TEXT(0),
        BINARY(0);

        /** Bytes per value; 0 where it varies. */
        final int width;

        Type(int width) {
            this.width = width;
        }
    }

    Type type();

    /** The reader version that first wrote it. In an older table, a later column has only missing values. */
    default int since() {
        return 1;
    }

    String name();

    int ordinal();

    default String columnName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
