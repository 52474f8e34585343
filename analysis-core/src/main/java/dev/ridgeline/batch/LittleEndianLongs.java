package dev.ridgeline.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.arrow.memory.util.MemoryUtil;

/** Reads and writes a byte array eight bytes at a time. The first byte is the lowest. */
public final class LittleEndianLongs {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndianLongs() {}

    /** Arrow's accessor is a single instruction even before the optimizing compiler has run, which a VarHandle is not. */
    public static long get(byte[] bytes, int at) {
        long word = MemoryUtil.getLong(bytes, Objects.checkIndex(at, bytes.length - (Long.BYTES - 1)));
        return MemoryUtil.LITTLE_ENDIAN ? word : Long.reverseBytes(word);
    }

    public static void set(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** Up to eight bytes, padded with zeros. They may be the array's last. */
    public static long prefix(byte[] bytes, int from, int length) {
        if (length >= Long.BYTES) {
            return get(bytes, from);
        }
        if (from + Long.BYTES <= bytes.length) {
            return get(bytes, from) & ((1L << (length << 3)) - 1);
        }
        long word = 0;
        for (int at = from + length - 1; at >= from; at--) {
            word = word << 8 | (bytes[at] & 0xFF);
        }
        return word;
    }
}
