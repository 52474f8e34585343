package dev.ridgeline.store.spill;

import java.io.IOException;

/** Walks sorted records. It starts before the first. */
public abstract class RecordCursor {
    long[] fields = new long[0];
    int offset;

    RecordCursor() {}

    public abstract boolean next() throws IOException;

    public final long get(int field) {
        return fields[offset + field];
    }

    public final int getInt(int field) {
        return (int) fields[offset + field];
    }

    /** Compares the first fields of two cursors' records. */
    public final int compareTo(RecordCursor other, int keyFields) {
        return RecordSorter.compare(fields, offset, other.fields, other.offset, keyFields);
    }
}
