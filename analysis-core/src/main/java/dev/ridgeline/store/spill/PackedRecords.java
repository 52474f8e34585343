package dev.ridgeline.store.spill;

import dev.ridgeline.batch.LittleEndianLongs;
import java.util.stream.LongStream;

/**
 * The form of records in a spill file. Neighbours in a run differ little, so each field is kept as its difference from
 * the record before, in as few bytes as that needs. A record starts with those lengths, four bits each.
 */
final class PackedRecords {
    static final int MAX_WIDTH = 16;

    /** The most that a record takes, with room for the whole words that are read and written at its end. */
    static final int MAX_BYTES = (MAX_WIDTH + 2) * Long.BYTES;

    private static final long[] MASKS = LongStream.rangeClosed(0, Long.BYTES)
            .map(length -> length == Long.BYTES ? -1 : (1L << (8 * length)) - 1)
            .toArray();

    private PackedRecords() {}

    /** Appends a record and returns the offset after it. {@code previous} becomes that record. */
    static int pack(long[] records, int offset, long[] previous, byte[] bytes, int from) {
        int at = from + Long.BYTES;
        long lengths = 0;
        for (int field = 0; field < previous.length; field++) {
            long difference = records[offset + field] - previous[field];
            previous[field] += difference;
            long unsigned = difference << 1 ^ difference >> 63;
            int length = (71 - Long.numberOfLeadingZeros(unsigned)) >>> 3;
            LittleEndianLongs.set(bytes, at, unsigned);
            at += length;
            lengths |= (long) length << (4 * field);
        }
        LittleEndianLongs.set(bytes, from, lengths);
        return at;
    }

    /** Turns {@code record} into the next one, and returns the offset after it. */
    static int unpack(byte[] bytes, int from, long[] record) {
        int at = from + Long.BYTES;
        long lengths = LittleEndianLongs.get(bytes, from);
        for (int field = 0; lengths != 0; field++, lengths >>>= 4) {
            int length = (int) lengths & 0xF;
            long unsigned = LittleEndianLongs.get(bytes, at) & MASKS[length];
            record[field] += unsigned >>> 1 ^ -(unsigned & 1);
            at += length;
        }
        return at;
    }
}
