package dev.ridgeline.store.arrow;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes a table row by row, holding one batch at a time. Every column must be set in every row. */
public final class TableWriter<F extends Enum<F> & ColumnSpec> implements Closeable {
    public static final int DEFAULT_BATCH_ROWS = 1 << 16;

    private final int batchRows;
    private final ColumnBuffer[] columns;
    private final ArrowFileOutput file;

    /** The latest rows, one after another. */
    private final long[] block;

    private int rowStart;
    private int rowsInBatch;
    private int rows;

    public TableWriter(Path path, Class<F> table) throws IOException {
        this(path, table, DEFAULT_BATCH_ROWS);
    }

    /** @param batchRows a power of two */
    public TableWriter(Path path, Class<F> table, int batchRows) throws IOException {
        F[] fields = table.getEnumConstants();
        this.batchRows = batchRows;
        this.columns = new ColumnBuffer[fields.length];
        Arrays.setAll(columns, column -> new ColumnBuffer(fields[column].type(), batchRows));
        this.block = new long[Math.min(batchRows, ColumnBuffer.BLOCK_ROWS) * fields.length];
        this.file = new ArrowFileOutput(path, fields);
    }

    public TableWriter<F> set(F field, long value) {
        block[rowStart + field.ordinal()] = value;
        return this;
    }

    public TableWriter<F> set(F field, byte[] value) {
        columns[field.ordinal()].addText(value);
        return this;
    }

    /** Adds a row whose numbers stand in the columns' order. */
    public void addRow(long[] values) throws IOException {
        System.arraycopy(values, 0, block, rowStart, columns.length);
        endRow();
    }

    public void endRow() throws IOException {
        rows++;
        rowStart += columns.length;
        if (rowStart == block.length) {
            endBlock(batchRows);
        }
    }

    public int rows() {
        return rows;
    }

    /** Completes the file. Closing without it leaves a file that no reader accepts. */
    public void finish() throws IOException {
        endBlock(1);
        file.finish();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Also writes the batch, if it has so many rows. */
    private void endBlock(int leastRows) throws IOException {
        int count = rowStart / columns.length;
        for (int column = 0; column < columns.length && count > 0; column++) {
            columns[column].addBlock(block, column, columns.length, count);
        }
        rowStart = 0;
        rowsInBatch += count;
        if (rowsInBatch >= leastRows) {
            file.writeBatch(rowsInBatch, columns);
            for (ColumnBuffer column : columns) {
                column.clear();
            }
            rowsInBatch = 0;
        }
    }
}
