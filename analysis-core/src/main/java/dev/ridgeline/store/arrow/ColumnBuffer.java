package dev.ridgeline.store.arrow;

import dev.ridgeline.batch.LittleEndianLongs;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** One column of the batch that is being written, already in Arrow's layout. */
final class ColumnBuffer {
    /** Numbers are added so many at a time: one word of the validity bitmap. */
    static final int BLOCK_ROWS = Long.SIZE;

    private final int width;
    private final int batchRows;
    private final boolean isNullable;
    private final long unknown;
    private byte[] validity = new byte[0];

    /** Of text, the offsets. */
    private byte[] values = new byte[Long.BYTES];

    private byte[] contents = new byte[0];
    private int contentBytes;
    private int rows;
    private int nulls;

    ColumnBuffer(ColumnSpec.Type type, int batchRows) {
        this.width = type.width;
        this.batchRows = batchRows;
        this.isNullable = type == ColumnSpec.Type.INDEX || type == ColumnSpec.Type.INT64;
        this.unknown = type == ColumnSpec.Type.INDEX ? Missing.INDEX : Missing.VALUE;
    }

    /** Takes so many values that lie a stride apart. Only a batch's last block may be short. Text ignores it. */
    void addBlock(long[] block, int first, int stride, int count) {
        if (width > 0) {
            makeRoom(rows + count, width);
            long unknowns = narrow(block, first, stride, count);
            LittleEndianLongs.set(validity, rows / Byte.SIZE, ~unknowns);
            nulls += isNullable ? Long.bitCount(unknowns) : 0;
            rows += count;
        }
    }

    void addText(byte[] text) {
        makeRoom(rows + 1, Integer.BYTES);
        contents = ByteArrays.grow(contents, contentBytes + text.length, contentBytes);
        System.arraycopy(text, 0, contents, contentBytes, text.length);
        contentBytes += text.length;
        LittleEndianLongs.set(values, ++rows * Integer.BYTES, contentBytes);
    }

    int nulls() {
        return nulls;
    }

    /** A column without nulls needs no bitmap. */
    List<ByteBuffer> buffers() {
        ByteBuffer bitmap = ByteBuffer.wrap(validity, 0, nulls == 0 ? 0 : (rows + Byte.SIZE - 1) / Byte.SIZE);
        return width > 0
                ? List.of(bitmap, ByteBuffer.wrap(values, 0, rows * width))
                : List.of(
                        bitmap,
                        ByteBuffer.wrap(values, 0, (rows + 1) * Integer.BYTES),
                        ByteBuffer.wrap(contents, 0, contentBytes));
    }

    void clear() {
        rows = 0;
        nulls = 0;
        contentBytes = 0;
    }

    /** Each value is written as a whole word, and the next one overwrites what is too much. Returns a bit for each that is unknown. */
    private long narrow(long[] block, int first, int stride, int count) {
        long unknowns = 0;
        for (int row = 0; row < count; row++) {
            long value = block[first + row * stride];
            LittleEndianLongs.set(values, (rows + row) * width, value);
            long difference = value ^ unknown;
            unknowns |= (~(difference | -difference) >>> 63) << row;
        }
        return unknowns;
    }

    /** Most tables are small, and the others need a whole batch. */
    private void makeRoom(int neededRows, int bytesPerRow) {
        if (neededRows * bytesPerRow + Long.BYTES > values.length) {
            int capacity = Math.min(batchRows, Math.max(BLOCK_ROWS, neededRows) * 16);
            values = Arrays.copyOf(values, capacity * bytesPerRow + Long.BYTES);
            validity = Arrays.copyOf(validity, capacity / Byte.SIZE + Long.BYTES);
        }
    }
}
