package dev.ridgeline.store.arrow;

import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An open Arrow file. Columns are found by name, so a file may have more than its reader knows. */
public final class ArrowTable<F extends Enum<F> & ColumnSpec> implements AutoCloseable {
    /** One mapping cannot pass 2 GB. */
    private static final long MAPPING_BYTES = 1L << 30;

    private final Path path;
    private final FileChannel file;
    private final ArrowFileLayout layout;
    /** The mapping that holds each batch, and where in the file it starts. Empty when streamed. */
    private final List<ByteBuffer> mappings = new ArrayList<>();

    private final LongArrayList mappingStarts = new LongArrayList();
    private final AccessMode access;

    private ArrowTable(Path path, FileChannel file, AccessMode access) throws IOException {
        this.path = path;
        this.file = file;
        this.access = access;
        this.layout = ArrowFileLayout.read(file);
        if (access == AccessMode.MAPPED) {
            map();
            file.close();
        }
    }

    public static <F extends Enum<F> & ColumnSpec> ArrowTable<F> open(Path path, AccessMode access) {
        try {
            FileChannel file = FileChannel.open(path);
            try {
                return new ArrowTable<>(path, file, access);
            } catch (IOException | RuntimeException failure) {
                file.close();
                throw failure;
            }
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException failure) {
            throw damaged(path, failure);
        }
    }

    public int rows() {
        return layout.rows();
    }

    /** A new view of a column. A streamed one caches its batch, so keep it for the length of a scan. */
    public ArrowColumn column(F field) {
        int buffer = layout.firstBufferOf(field.columnName());
        if (buffer < 0 && field.since() > 1) {
            return missingColumn(field.type());
        } else if (buffer < 0) {
            throw damaged(path, new DamagedFileException("store.no_column", field.columnName()));
        }
        // Each column's first buffer is its validity bitmap.
        return new ArrowColumn(
                field.type().width,
                layout.batchShift(),
                layout.batches().size(),
                access,
                (batch, part, spare) -> load(batch, buffer + 1 + part, spare));
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw damaged(path, failure);
        }
    }

    private ArrowColumn missingColumn(ColumnSpec.Type type) {
        int rows = (int) Math.min(layout.rows(), 1L << layout.batchShift());
        ByteBuffer values = ByteBuffer.allocate((rows + 1) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        // Two indices of -1 make a long of -1. Zeros are the first constant of an enum, and empty text.
        long missing = switch (type) {
            case INDEX -> Missing.INDEX;
            case INT64 -> Missing.VALUE;
            case FLOAT64 -> Double.doubleToLongBits(Double.NaN);
            case INT8, TEXT, BINARY -> 0;
        };
        for (int row = 0; row < rows; row++) {
            values.putLong(row * Long.BYTES, missing);
        }
        return new ArrowColumn(
                type.width, layout.batchShift(), layout.batches().size(), access, (batch, part, spare) -> values);
    }

    private void map() throws IOException {
        List<ArrowFileLayout.Batch> batches = layout.batches();
        for (int first = 0; first < batches.size(); ) {
            long start = batches.get(first).start();
            int last = first;
            while (last + 1 < batches.size() && batches.get(last + 1).end() - start <= MAPPING_BYTES) {
                last++;
            }
            ByteBuffer mapping = file.map(
                    FileChannel.MapMode.READ_ONLY, start, batches.get(last).end() - start);
            for (; first <= last; first++) {
                mappings.add(mapping);
                mappingStarts.add(start);
            }
        }
    }

    private ByteBuffer load(int batchIndex, int buffer, byte[] spare) {
        ArrowFileLayout.Batch batch = layout.batches().get(batchIndex);
        long start = batch.start() + batch.bufferOffsets()[buffer];
        int length = Math.toIntExact(batch.bufferLengths()[buffer]);
        if (access == AccessMode.MAPPED) {
            return mappings.get(batchIndex)
                    .slice((int) (start - mappingStarts.getLong(batchIndex)), length)
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        try {
            return ArrowFileLayout.readFully(file, start, length, spare);
        } catch (IOException failure) {
            throw damaged(path, failure);
        }
    }

    private static RidgelineException damaged(Path path, Exception cause) {
        return new UserException("store.table_unreadable", path, cause);
    }
}
