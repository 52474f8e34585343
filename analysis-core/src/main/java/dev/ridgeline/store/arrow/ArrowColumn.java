package dev.ridgeline.store.arrow;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.batch.LittleEndianLongs;
import dev.ridgeline.model.Missing;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads one column by row number, straight from Arrow's buffers. */
public final class ArrowColumn {
    /**
     * Loads a batch's values (part 0), or for text its offsets (0) and bytes (1). A streamed one starts its array, which may
     * be the spare one, and has room for a word after it.
     */
    interface Loader {
        ByteBuffer load(int batch, int part, byte[] spare);
    }

    public static final ArrowColumn EMPTY =
            new ArrowColumn(Long.BYTES, 0, 0, AccessMode.MAPPED, (batch, part, spare) -> ByteBuffer.allocate(0));

    private final int width;
    private final int shift;
    private final int mask;
    private final Loader loader;
    private final @Nullable ByteBuffer[] values;
    private final @Nullable ByteBuffer[] contents;
    private int loaded;

    /** The streamed batch of numbers. Until the optimizing compiler has run, an array is read several times faster than a buffer. */
    private byte[] numbers = new byte[0];

    private int batchOfNumbers = Missing.INDEX;

    ArrowColumn(int width, int shift, int batches, AccessMode access, Loader loader) {
        this.width = width;
        this.shift = shift;
        this.mask = (int) ((1L << shift) - 1);
        this.loader = loader;
        this.values = new ByteBuffer[batches];
        this.contents = new ByteBuffer[width == 0 ? batches : 0];
        // A mapped column never changes after this, which is what makes it safe to share.
        for (int batch = 0; access == AccessMode.MAPPED && batch < batches; batch++) {
            load(batch);
        }
    }

    public long get(int row) {
        return row >>> shift == batchOfNumbers
                ? LittleEndianLongs.get(numbers, (row & mask) << 3)
                : batchOf(row).getLong((row & mask) << 3);
    }

    public int getInt(int row) {
        if (row >>> shift == batchOfNumbers) {
            return width == Integer.BYTES
                    ? (int) LittleEndianLongs.get(numbers, (row & mask) << 2)
                    : numbers[row & mask];
        }
        return width == Integer.BYTES
                ? batchOf(row).getInt((row & mask) << 2)
                : batchOf(row).get(row & mask);
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(get(row));
    }

    public byte[] getBytes(int row) {
        ByteBuffer offsets = batchOf(row);
        int start = offsets.getInt((row & mask) << 2);
        int length = offsets.getInt(((row & mask) + 1) << 2) - start;
        ByteBuffer content = requireNonNull(contents[row >>> shift]).slice(start, length);
        byte[] bytes = new byte[length];
        content.get(bytes);
        return bytes;
    }

    /** Copies the values of rows that lie in one batch, as those between two multiples of {@link TableWriter#DEFAULT_BATCH_ROWS} do. */
    public void copy(int from, int count, long[] into) {
        batchOf(from).asLongBuffer().get(from & mask, into, 0, count);
    }

    public void copy(int from, int count, int[] into) {
        batchOf(from).asIntBuffer().get(from & mask, into, 0, count);
    }

    public void copy(int from, int count, byte[] into) {
        batchOf(from).get(from & mask, into, 0, count);
    }

    /** In a range of rows that ascends, the first whose value is at least the given one; {@code to} if none is. */
    public int firstAtLeast(long value, int from, int to) {
        int low = from;
        int high = to;
        // A scan asks near its last answer. Halving the whole range would read other batches each time.
        int loadedFrom = (int) Math.max(from, (long) loaded << shift);
        int loadedLast = (int) Math.min(to, (loaded + 1L) << shift) - 1;
        if (loadedFrom < loadedLast) {
            low = isBelow(loadedFrom, value) ? loadedFrom + 1 : low;
            high = isBelow(loadedLast, value) ? high : loadedLast;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBelow(middle, value)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBelow(int row, long value) {
        return (width == Long.BYTES ? get(row) : getInt(row)) < value;
    }

    private ByteBuffer batchOf(int row) {
        ByteBuffer batch = values[row >>> shift];
        return batch != null ? batch : replaceLoaded(row >>> shift);
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private ByteBuffer replaceLoaded(int batch) {
        // Names are looked up in no order, so their batches stay: reading one again for each name would be quadratic.
        if (width != 0) {
            values[loaded] = null;
        }
        loaded = batch;
        batchOfNumbers = Missing.INDEX;
        ByteBuffer buffer = load(batch);
        if (width != 0) {
            numbers = buffer.array();
            batchOfNumbers = batch;
        }
        return buffer;
    }

    private ByteBuffer load(int batch) {
        ByteBuffer buffer = loader.load(batch, 0, numbers);
        values[batch] = buffer;
        if (width == 0) {
            contents[batch] = loader.load(batch, 1, numbers);
        }
        return buffer;
    }
}
