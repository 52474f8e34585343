package dev.ridgeline.query;

import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.model.Missing;
import dev.ridgeline.query.tables.SqlColumn;
import dev.ridgeline.query.tables.SqlTable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBTableFunctionState;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Feeds one table to DuckDB, on as many threads as it offers, with only the columns that the query uses. */
final class TableScan<S>
        implements DuckDBTableFunction<Object, Iterator<Supplier<SqlTable.Part<S>>>, TableScan<S>.Worker> {
    private static final int CHUNK_ROWS = 2048;
    /** The driver's setLong takes a lock for each value, and it offers no call for many. Its version is pinned, and every test of a scan uses these. */
    private static final VarHandle DATA = bufferOfVector("data");

    private static final VarHandle VALIDITY = bufferOfVector("validity");

    private final SqlTable<S> table;
    private final Supplier<RunningQuery> running;

    TableScan(SqlTable<S> table, Supplier<RunningQuery> running) {
        this.table = table;
        this.running = running;
    }

    @Override
    public Object bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        for (SqlColumn<S> column : table.columns()) {
            info.addResultColumn(
                    PlanFilters.COLUMN_MARK + column.name(),
                    column.type().isJsonText()
                            ? DuckDBColumnType.VARCHAR
                            : DuckDBColumnType.valueOf(column.type().name()));
        }
        info.setCardinality(table.estimatedRows(), false);
        return table;
    }

    @Override
    public Iterator<Supplier<SqlTable.Part<S>>> init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(QuerySession.THREADS);
        return running.get().guard(() -> table.parts().apply(running.get().startScanOf(table.name())));
    }

    @Override
    public Worker localInit(DuckDBTableFunctionInitInfo info) {
        return new Worker(LongStream.range(0, info.getColumnCount())
                .mapToObj(place -> table.columns().get((int) info.getColumnIndex(place)))
                .toList());
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        return running.get().guard(() -> info.<Worker>getLocalInitData().fill(chunk, info.getInitData()));
    }

    private static VarHandle bufferOfVector(String field) {
        try {
            return MethodHandles.privateLookupIn(DuckDBWritableVector.class, MethodHandles.lookup())
                    .findVarHandle(DuckDBWritableVector.class, field, ByteBuffer.class);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** One thread's place in the table. */
    final class Worker implements DuckDBTableFunctionState {
        private final List<SqlColumn<S>> columns;
        private final int[] rows = new int[CHUNK_ROWS];
        private final long[] longs = new long[CHUNK_ROWS];
        private final long[] validity = new long[CHUNK_ROWS / Long.SIZE];
        private SqlTable.@Nullable Part<S> part;
        private List<SqlColumn.Cells> cells = List.of();

        Worker(List<SqlColumn<S>> columns) {
            this.columns = columns;
        }

        int fill(DuckDBDataChunkWriter chunk, Iterator<Supplier<SqlTable.Part<S>>> parts) {
            int count = part == null ? 0 : part.rows().take(rows, part.keeps());
            while (count == 0) {
                close();
                Supplier<SqlTable.Part<S>> next;
                synchronized (parts) {
                    next = parts.hasNext() ? parts.next() : null;
                }
                if (next == null) {
                    return 0;
                }
                SqlTable.Part<S> opened = next.get();
                part = opened;
                cells = columns.stream()
                        .map(column -> column.cells().apply(opened.source()))
                        .toList();
                count = opened.rows().take(rows, opened.keeps());
            }
            for (int place = 0; place < cells.size(); place++) {
                DuckDBWritableVector vector = chunk.vector(place);
                if (cells.get(place) instanceof SqlColumn.Numbers numbers) {
                    writeNumbers(numbers, count, vector);
                } else if (vector.getType() == DuckDBColumnType.VARCHAR) {
                    writeTexts((SqlColumn.Values) cells.get(place), count, vector);
                } else {
                    writeValues((SqlColumn.Values) cells.get(place), count, vector);
                }
            }
            running.get().rowsRead.add(count);
            return count;
        }

        @Override
        public void close() {
            Optional.ofNullable(part).ifPresent(open -> open.close().run());
            part = null;
        }

        private void writeNumbers(SqlColumn.Numbers numbers, int count, DuckDBWritableVector vector) {
            Arrays.fill(validity, 0);
            for (int place = 0; place < count; place++) {
                longs[place] = numbers.at(rows[place]);
                validity[place / Long.SIZE] |= longs[place] == Missing.VALUE ? 0 : 1L << place;
            }
            ((ByteBuffer) DATA.get(vector)).asLongBuffer().put(0, longs, 0, count);
            ((ByteBuffer) VALIDITY.get(vector)).asLongBuffer().put(0, validity);
        }

        /** One call hands all of them over. Neighbours often have the same text, which is then encoded once. */
        @SuppressWarnings("ReferenceEquality") // Comparing the texts would cost as much as encoding them.
        private void writeTexts(SqlColumn.Values values, int count, DuckDBWritableVector vector) {
            byte[][] texts = new byte[count][];
            Object last = null;
            for (int place = 0; place < count; place++) {
                Object value = values.at(rows[place]);
                if (value instanceof byte[] bytes) {
                    texts[place] = bytes;
                } else if (value != null) {
                    texts[place] = value == last
                            ? texts[place - 1]
                            : JsonAndCsvWriter.textOf(value).getBytes(StandardCharsets.UTF_8);
                }
                last = value;
            }
            vector.setStringUtf8Batch(0, texts);
        }

        private void writeValues(SqlColumn.Values values, int count, DuckDBWritableVector vector) {
            for (int place = 0; place < count; place++) {
                Object value = values.at(rows[place]);
                if (value == null || (value instanceof Double number && number.isNaN())) {
                    vector.setNull(place);
                    continue;
                }
                switch (vector.getType()) {
                    case BOOLEAN -> vector.setBoolean(place, (Boolean) value);
                    case BIGINT -> vector.setLong(place, ((Number) value).longValue());
                    case HUGEINT -> vector.setHugeInt(place, new BigInteger(value.toString()));
                    default -> vector.setDouble(place, ((Number) value).doubleValue());
                }
            }
        }
    }
}
