package dev.ridgeline.batch;

import java.util.Arrays;

/** A growing list of fixed-width records in one array. */
public final class LongRecords {
    public final int width;
    private long[] fields;
    private int length;

    public LongRecords(int width) {
        this.width = width;
        this.fields = new long[width * 16];
    }

    /** Makes room for a record and returns its offset. Ask for {@link #fields()} afterwards: the array may be new. */
    public int append() {
        if (length == fields.length) {
            fields = Arrays.copyOf(fields, length * 2);
        }
        length += width;
        return length - width;
    }

    public long[] fields() {
        return fields;
    }

    /** The number of fields in use. */
    public int length() {
        return length;
    }

    public int count() {
        return length / width;
    }

    void copyFrom(LongRecords other) {
        length = other.length;
        fields = Arrays.copyOf(other.fields, Math.max(width, length));
    }

    public void clear() {
        length = 0;
    }
}
