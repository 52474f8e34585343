package dev.ridgeline.store.arrow;

import dev.ridgeline.model.Missing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Writes a table row by row, holding one batch at a time. Every column must be set in every row. */
public final class TableWriter<F extends Enum<F> & ColumnSpec> implements Closeable {
    public static final int DEFAULT_BATCH_ROWS = 1 << 16;

    private final F[] fields;
    private final int batchRows;
    private final long[][] values;
    private final BufferAllocator allocator;
    private final VectorSchemaRoot batch;
    private final FileChannel file;
    private final ArrowFileWriter writer;
    private int rowsInBatch;
    private int rows;

    public TableWriter(Path path, Class<F> table) throws IOException {
        this(path, table, DEFAULT_BATCH_ROWS);
    }

    /** @param batchRows a power of two */
    public TableWriter(Path path, Class<F> table, int batchRows) throws IOException {
        this.fields = table.getEnumConstants();
        this.batchRows = batchRows;
        this.values = new long[fields.length][Math.min(batchRows, 256)];
        this.file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        this.allocator = new RootAllocator();
        this.batch = new VectorSchemaRoot(
                Arrays.stream(fields).map(field -> newVector(field, allocator)).toList());
        this.writer = new ArrowFileWriter(batch, null, file);
    }

    public TableWriter<F> set(F field, long value) {
        values[field.ordinal()][rowsInBatch] = value;
        return this;
    }

    public TableWriter<F> set(F field, byte[] value) {
        ((BaseVariableWidthVector) batch.getVector(field.ordinal())).setSafe(rowsInBatch, value);
        return this;
    }

    public void endRow() throws IOException {
        rows++;
        if (++rowsInBatch == batchRows) {
            flush();
        } else if (rowsInBatch == values[0].length) {
            Arrays.setAll(values, column -> Arrays.copyOf(values[column], rowsInBatch * 2));
        }
    }

    public int rows() {
        return rows;
    }

    /** Completes the file. Closing without it leaves a file that no reader accepts. */
    public void finish() throws IOException {
        if (rowsInBatch > 0) {
            flush();
        }
        // Not close(), which would hide a failure to write the footer.
        writer.end();
    }

    @Override
    public void close() throws IOException {
        batch.close();
        allocator.close();
        file.close();
    }

    private void flush() throws IOException {
        for (F field : fields) {
            if (field.type().width > 0) {
                fill(batch.getVector(field.ordinal()), field.type(), values[field.ordinal()]);
            }
        }
        batch.setRowCount(rowsInBatch);
        writer.writeBatch();
        for (F field : fields) {
            if (field.type().width == 0) {
                batch.getVector(field.ordinal()).reset();
            }
        }
        rowsInBatch = 0;
    }

    private void fill(FieldVector vector, ColumnSpec.Type type, long[] column) {
        int count = rowsInBatch;
        if (vector.getValueCapacity() < count) {
            vector.setInitialCapacity(count);
            vector.allocateNew();
        }
        ByteBuffer data =
                vector.getDataBuffer().nioBuffer(0, count * type.width).order(ByteOrder.LITTLE_ENDIAN);
        if (type.width == Long.BYTES) {
            data.asLongBuffer().put(column, 0, count);
        } else if (type.width == Integer.BYTES) {
            data.asIntBuffer().put(toInts(column, count));
        } else {
            data.put(toBytes(column, count));
        }
        vector.getValidityBuffer().setBytes(0, validity(type, column, count));
    }

    private static int[] toInts(long[] column, int count) {
        int[] narrow = new int[count];
        for (int row = 0; row < count; row++) {
            narrow[row] = (int) column[row];
        }
        return narrow;
    }

    private static byte[] toBytes(long[] column, int count) {
        byte[] narrow = new byte[count];
        for (int row = 0; row < count; row++) {
            narrow[row] = (byte) column[row];
        }
        return narrow;
    }

    private static byte[] validity(ColumnSpec.Type type, long[] column, int count) {
        byte[] bits = new byte[(count + 7) / 8];
        Arrays.fill(bits, (byte) -1);
        if (type == ColumnSpec.Type.INDEX || type == ColumnSpec.Type.INT64) {
            long unknown = type == ColumnSpec.Type.INDEX ? Missing.INDEX : Missing.VALUE;
            for (int row = 0; row < count; row++) {
                if (column[row] == unknown) {
                    bits[row >> 3] &= (byte) ~(1 << (row & 7));
                }
            }
        }
        return bits;
    }

    private static FieldVector newVector(ColumnSpec field, BufferAllocator allocator) {
        MinorType type = switch (field.type()) {
            case INT8 -> MinorType.TINYINT;
            case INDEX -> MinorType.INT;
            case INT64 -> MinorType.BIGINT;
            case FLOAT64 -> MinorType.FLOAT8;
            case TEXT -> MinorType.VARCHAR;
            case BINARY -> MinorType.VARBINARY;
        };
        return FieldType.nullable(type.getType()).createNewSingleVector(field.columnName(), allocator, null);
    }
}
