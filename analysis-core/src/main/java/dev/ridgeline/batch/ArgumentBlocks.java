package dev.ridgeline.batch;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Packs slices' arguments, each a JSON object, into Zstandard blocks. Arguments are half of a trace's bytes and are
 * read one slice at a time, so they stay out of the columns.
 *
 * <p>A reference is the block's number in the high half of a long and the object's offset in the low half.
 */
public final class ArgumentBlocks {
    /** Large enough for call stacks to repeat within it, small enough to unpack on a click. */
    private static final int BLOCK_BYTES = 512 * 1024;

    private static final int FASTEST_LEVEL = 1;

    private final List<byte[]> sealed = new ArrayList<>();
    private byte[] open = new byte[4096];

    private byte[] packed = new byte[0];
    private int used;

    public static long reference(int block, int offset) {
        return (long) block << 32 | offset;
    }

    public static int block(long reference) {
        return (int) (reference >>> 32);
    }

    public static int offset(long reference) {
        return (int) reference;
    }

    public static byte[] unpack(byte[] block) {
        return Zstd.decompress(block, Math.toIntExact(Zstd.getFrameContentSize(block)));
    }

    /** Returns the object's reference. */
    public long add(byte[] json, int from, int to) {
        int length = to - from;
        if (used + length >= BLOCK_BYTES) {
            seal();
        }
        open = ByteArrays.grow(open, used + length + 1, used);
        System.arraycopy(json, from, open, used, length);
        long reference = reference(sealed.size(), used);
        used += length;
        open[used++] = '\n';
        return reference;
    }

    /** Compresses what is still open. Readers call it on their own thread, to keep that work off the sink's. */
    public List<byte[]> seal() {
        if (used > 0) {
            packed = ByteArrays.grow(packed, (int) Zstd.compressBound(used), 0);
            try (ZstdCompressCtx compressor = new ZstdCompressCtx()) {
                int length =
                        compressor.setLevel(FASTEST_LEVEL).compressByteArray(packed, 0, packed.length, open, 0, used);
                sealed.add(Arrays.copyOf(packed, length));
            }
            used = 0;
        }
        return sealed;
    }

    public void clear() {
        sealed.clear();
        used = 0;
    }
}
