package dev.ridgeline.store.arrow;

import dev.ridgeline.model.Failures;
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
public final class Table<F extends Enum<F> & Field> implements AutoCloseable {
    /** One mapping cannot pass 2 GB. */
    private static final long MAPPING_BYTES = 1L << 30;

    private final Path path;
    private final FileChannel file;
    private final TableLayout layout;
    /** The mapping that holds each batch, and where in the file it starts. Empty when streamed. */
    private final List<ByteBuffer> mappings = new ArrayList<>();

    private final LongArrayList mappingStarts = new LongArrayList();
    private final Access access;

    private Table(Path path, FileChannel file, Access access) throws IOException {
        this.path = path;
        this.file = file;
        this.access = access;
        this.layout = TableLayout.read(file);
        if (access == Access.MAPPED) {
            map();
            file.close();
        }
    }

    public static <F extends Enum<F> & Field> Table<F> open(Path path, Access access) {
        try {
            FileChannel file = FileChannel.open(path);
            try {
                return new Table<>(path, file, access);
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
    public Column column(F field) {
        int buffer = layout.firstBufferOf(field.columnName());
        if (buffer < 0) {
            throw damaged(path, new IOException("it has no column " + field.columnName()));
        }
        // Each column's first buffer is its validity bitmap.
        return new Column(
                field.type().width,
                layout.batchShift(),
                layout.batches().size(),
                access,
                (batch, part) -> load(batch, buffer + 1 + part));
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw damaged(path, failure);
        }
    }

    private void map() throws IOException {
        List<TableLayout.Batch> batches = layout.batches();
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

    private ByteBuffer load(int batchIndex, int buffer) {
        TableLayout.Batch batch = layout.batches().get(batchIndex);
        long start = batch.start() + batch.bufferOffsets()[buffer];
        int length = Math.toIntExact(batch.bufferLengths()[buffer]);
        if (access == Access.MAPPED) {
            return mappings.get(batchIndex)
                    .slice((int) (start - mappingStarts.getLong(batchIndex)), length)
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        try {
            return TableLayout.readFully(file, start, length);
        } catch (IOException failure) {
            throw damaged(path, failure);
        }
    }

    private static RidgelineException damaged(Path path, Exception cause) {
        return new RidgelineException(
                "%s in the workspace cannot be read (%s). Remove its run and import the profile again."
                        .formatted(path, Failures.reason(cause)),
                cause);
    }
}
