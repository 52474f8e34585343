package dev.ridgeline.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/** Gives each distinct run of bytes a dense id, with no object per entry. Not thread-safe. */
public final class ByteStringInterner {

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private byte[] pool = new byte[4096];
    private int[] starts = new int[129];
    private int[] hashes = new int[128];
    /** Open addressing: an id plus one, or 0 for a free slot. */
    private int[] slots = new int[256];

    private int count;

    public int intern(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return intern(bytes, 0, bytes.length);
    }

    /** Returns {@link #size()} as it was before the call if the bytes are new. */
    public int intern(byte[] bytes, int from, int to) {
        int hash = hash(bytes, from, to);
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int id = slots[slot] - 1;
            if (id < 0) {
                slots[slot] = count + 1;
                return append(bytes, from, to, hash);
            }
            if (hashes[id] == hash && equalsBytes(id, bytes, from, to)) {
                return id;
            }
        }
    }

    public int internFrom(ByteStringInterner other, int id) {
        return intern(other.pool, other.starts[id], other.starts[id + 1]);
    }

    public String text(int id) {
        return new String(pool, starts[id], starts[id + 1] - starts[id], UTF_8);
    }

    public byte[] bytes(int id) {
        return Arrays.copyOfRange(pool, starts[id], starts[id + 1]);
    }

    public int size() {
        return count;
    }

    public int byteCount() {
        return starts[count];
    }

    public void clear() {
        count = 0;
        Arrays.fill(slots, 0);
    }

    private boolean equalsBytes(int id, byte[] bytes, int from, int to) {
        int start = starts[id];
        int length = to - from;
        if (starts[id + 1] - start != length) {
            return false;
        }
        return length <= Long.BYTES
                ? LittleEndianLongs.prefix(pool, start, length) == LittleEndianLongs.prefix(bytes, from, length)
                : Arrays.equals(pool, start, start + length, bytes, from, to);
    }

    private int append(byte[] bytes, int from, int to, int hash) {
        int start = starts[count];
        pool = ByteArrays.grow(pool, start + to - from);
        System.arraycopy(bytes, from, pool, start, to - from);
        starts[count + 1] = start + to - from;
        hashes[count] = hash;
        if (++count == hashes.length) {
            grow();
        }
        return count - 1;
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, count * 2);
        starts = Arrays.copyOf(starts, count * 2 + 1);
        slots = new int[count * 4];
        int mask = slots.length - 1;
        for (int id = 0; id < count; id++) {
            int slot = hashes[id] & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = id + 1;
        }
    }

    /** A 64-bit hash of a run of bytes. */
    public static long hash64(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        int at = from;
        for (; at + Long.BYTES < to; at += Long.BYTES) {
            hash = mix(hash ^ LittleEndianLongs.get(bytes, at));
        }
        return mix(mix(hash) ^ LittleEndianLongs.prefix(bytes, at, to - at));
    }

    private static long mix(long value) {
        long product = value * GOLDEN_RATIO;
        return product ^ (product >>> 32);
    }

    private static int hash(byte[] bytes, int from, int to) {
        return (int) hash64(bytes, from, to);
    }
}
