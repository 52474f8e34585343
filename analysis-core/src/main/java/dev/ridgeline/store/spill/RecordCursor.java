package dev.ridgeline.store.spill;

import java.io.IOException;

/** Walks sorted records. It starts before the first. */
public abstract class RecordCursor {
    long[] fields = new long[0];
    int offset;

    /** Until this offset the records follow each other in the array. */
    int limit;

    final int width;

    RecordCursor(int width) {
        this.width = width;
    }

    public final boolean next() throws IOException {
        return (offset += width) < limit || nextStretch();
    }

    /** Sets the array, the offset and the limit. Returns false, each time, once there are no more records. */
    abstract boolean nextStretch() throws IOException;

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
