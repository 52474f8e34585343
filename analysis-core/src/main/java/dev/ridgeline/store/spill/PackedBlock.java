package dev.ridgeline.store.spill;

import dev.ridgeline.batch.LittleEndianLongs;

/**
 * The form of records in a spill file: a few hundred at a time, field by field. Neighbours in a run differ little, so a
 * field is kept as its first value and then differences, all in as many bytes as the largest needs.
 */
final class PackedBlock {
    static final int RECORDS = 256;

    private final int width;
    private final long[] differences = new long[RECORDS];

    PackedBlock(int width) {
        this.width = width;
    }

    /** The most that a block takes, with room for the whole word that is read or written at its end. */
    int maxBytes() {
        return width * (1 + Long.BYTES + RECORDS * Long.BYTES) + Long.BYTES;
    }

    /** Appends so many records, which start at the offsets from {@code first} on, and returns the place after them. */
    int pack(long[] records, int[] offsets, int first, int count, byte[] bytes, int from) {
        int at = from;
        for (int field = 0; field < width; field++) {
            long start = rotated(records[offsets[first] + field]);
            int length = (71 - Long.numberOfLeadingZeros(subtract(records, offsets, first, count, field, start))) >>> 3;
            bytes[at] = (byte) length;
            LittleEndianLongs.set(bytes, at + 1, start);
            at += 1 + Long.BYTES;
            if (length > 0) {
                at = write(count, length, bytes, at);
            }
        }
        return at;
    }

    /** Fills the array's first so many records from the block that the bytes start with. */
    void unpack(byte[] bytes, int count, long[] records) {
        int at = 0;
        for (int field = 0; field < width; field++) {
            int length = bytes[at];
            add(bytes, at + 1 + Long.BYTES, length, LittleEndianLongs.get(bytes, at + 1), records, field, count);
            at += 1 + Long.BYTES + count * length;
        }
    }

    /** Fills the differences, with their signs in the lowest bit, and returns all bits that any of them has. */
    private long subtract(long[] records, int[] offsets, int first, int count, int field, long start) {
        long previous = start;
        long bits = 0;
        for (int index = 0; index < count; index++) {
            long value = rotated(records[offsets[first + index] + field]);
            long unsigned = (value - previous) << 1 ^ (value - previous) >> 63;
            differences[index] = unsigned;
            bits |= unsigned;
            previous = value;
        }
        return bits;
    }

    private int write(int count, int length, byte[] bytes, int from) {
        for (int index = 0; index < count; index++) {
            LittleEndianLongs.set(bytes, from + index * length, differences[index]);
        }
        return from + count * length;
    }

    private void add(byte[] bytes, int from, int length, long start, long[] records, int field, int count) {
        long mask = length == Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
        long value = start;
        for (int index = 0; index < count; index++) {
            long unsigned = LittleEndianLongs.get(bytes, from + index * length) & mask;
            value += unsigned >>> 1 ^ -(unsigned & 1);
            records[index * width + field] = value >>> 1 | value << 63;
        }
    }

    /** A missing value is the least long, which this makes a neighbour of the small numbers that it stands among. */
    private static long rotated(long value) {
        return value << 1 | value >>> 63;
    }
}
