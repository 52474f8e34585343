package dev.ridgeline.store.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.io.DamagedFileException;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * Where each buffer of an Arrow file lies. It comes from Arrow's metadata classes and not from its vector readers,
 * which copy batches and take a third of a second to load.
 */
record ArrowFileLayout(Map<String, Integer> firstBuffers, List<Batch> batches, int rows, int batchShift) {
    /** The body of a record batch; buffer offsets count from its start. */
    record Batch(long start, long end, long[] bufferOffsets, long[] bufferLengths) {}

    private static final ByteBuffer MAGIC =
            ByteBuffer.wrap("ARROW1".getBytes(UTF_8)).asReadOnlyBuffer();
    private static final int TRAILER_BYTES = Integer.BYTES + 6;
    private static final int MESSAGE_PREFIX_BYTES = 8;

    static ArrowFileLayout read(FileChannel file) throws IOException {
        ByteBuffer trailer = readFully(file, file.size() - TRAILER_BYTES, TRAILER_BYTES);
        int footerBytes = trailer.getInt();
        if (!trailer.equals(MAGIC)) {
            throw new DamagedFileException("store.not_arrow");
        }
        Footer footer = Footer.getRootAsFooter(readFully(file, file.size() - TRAILER_BYTES - footerBytes, footerBytes));
        List<Batch> batches = new ArrayList<>();
        long rows = 0;
        int shift = Integer.SIZE - 1;
        for (int index = 0; index < footer.recordBatchesLength(); index++) {
            Block block = footer.recordBatches(index);
            ByteBuffer message = readFully(
                    file, block.offset() + MESSAGE_PREFIX_BYTES, block.metaDataLength() - MESSAGE_PREFIX_BYTES);
            RecordBatch header = (RecordBatch)
                    org.apache.arrow.flatbuf.Message.getRootAsMessage(message).header(new RecordBatch());
            if (index == 1) {
                shift = Long.numberOfTrailingZeros(rows);
            }
            if (header == null || rows != (long) index << shift) {
                throw new DamagedFileException("store.uneven_batches");
            }
            rows += header.length();
            batches.add(batchOf(block, header));
        }
        return new ArrowFileLayout(firstBuffers(footer.schema()), batches, Math.toIntExact(rows), shift);
    }

    int firstBufferOf(String column) {
        return firstBuffers.getOrDefault(column, -1);
    }

    private static ByteBuffer readFully(FileChannel file, long start, int length) throws IOException {
        return readFully(file, start, length, new byte[0]);
    }

    /** Into the spare array, if that has room for the bytes and a word more. */
    static ByteBuffer readFully(FileChannel file, long start, int length, byte[] spare) throws IOException {
        if (start < 0 || length < 0 || start + length > file.size()) {
            throw new EOFException();
        }
        ByteBuffer bytes = ByteBuffer.wrap(ByteArrays.ensureCapacity(spare, length + Long.BYTES, 0), 0, length)
                .order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, start + bytes.position()) < 0) {
                throw new EOFException();
            }
        }
        return bytes.flip();
    }

    private static Batch batchOf(Block block, RecordBatch header) {
        long[] offsets = new long[header.buffersLength()];
        long[] lengths = new long[offsets.length];
        for (int buffer = 0; buffer < offsets.length; buffer++) {
            offsets[buffer] = header.buffers(buffer).offset();
            lengths[buffer] = header.buffers(buffer).length();
        }
        long start = block.offset() + block.metaDataLength();
        return new Batch(start, start + block.bodyLength(), offsets, lengths);
    }

    private static Map<String, Integer> firstBuffers(@Nullable Schema schema) throws IOException {
        if (schema == null) {
            throw new DamagedFileException("store.no_schema");
        }
        Map<String, Integer> firstBuffers = new HashMap<>();
        int buffer = 0;
        for (int index = 0; index < schema.fieldsLength(); index++) {
            firstBuffers.put(schema.fields(index).name(), buffer);
            byte type = schema.fields(index).typeType();
            buffer += type == Type.Utf8 || type == Type.Binary ? 3 : 2;
        }
        return firstBuffers;
    }
}
