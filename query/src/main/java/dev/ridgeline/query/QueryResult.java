package dev.ridgeline.query;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.query.tables.TableCatalog;
import dev.ridgeline.text.Message;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** A query's rows, fetched as they are asked for. One thread at a time may use it. */
public final class QueryResult implements Iterator<QueryResult.Row> {
    private static final long MILLISECONDS_A_DAY = 86_400_000;
    /** The driver gives an infinite time as the furthest that its microseconds can count. */
    private static final long INFINITE_DAYS = Long.MAX_VALUE / 1000 / MILLISECONDS_A_DAY - 1;

    /** Each row is itself, even if another has the same cells. */
    public static final class Row {
        private final @Nullable Object[] cells;

        Row(@Nullable Object[] cells) {
            this.cells = cells;
        }
    }

    /** None for a statement that gives no rows. */
    public final List<TableColumn<Row>> columns = new ArrayList<>();

    private final @Nullable ResultSet rows;
    private final RunningQuery query;
    private final TableCatalog catalog;
    private @Nullable Row ahead;
    private boolean isOver;

    QueryResult(@Nullable ResultSet rows, RunningQuery query, TableCatalog catalog) throws SQLException {
        this.rows = rows;
        this.query = query;
        this.catalog = catalog;
        Set<String> names = new HashSet<>();
        for (int place = 1; rows != null && place <= rows.getMetaData().getColumnCount(); place++) {
            String label = rows.getMetaData().getColumnLabel(place);
            String name = label;
            for (int copy = 1; !names.add(name); copy++) {
                name = label + "_" + copy;
            }
            int cell = place - 1;
            columns.add(new TableColumn<>(
                    name,
                    Message.verbatim(name),
                    kindOf(label, rows.getMetaData().getColumnTypeName(place)),
                    row -> row.cells[cell],
                    Set.of(TableColumn.Trait.ALWAYS_SHOWN)));
        }
    }

    @Override
    public boolean hasNext() {
        try {
            if (ahead == null && !isOver && rows != null && rows.next()) {
                @Nullable Object[] cells = new Object[columns.size()];
                for (int place = 0; place < cells.length; place++) {
                    cells[place] = plain(rows.getObject(place + 1));
                }
                ahead = new Row(cells);
            }
        } catch (SQLException failure) {
            throw query.explain(failure);
        } catch (DateTimeException beyondJava) {
            throw new UserException("sql.odd_time");
        }
        isOver = ahead == null;
        if (query.isCancelled) {
            throw new CancellationException();
        }
        return !isOver;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Row row = requireNonNull(ahead);
        ahead = null;
        return row;
    }

    /** The next rows, with the warnings of the analyses that have been scanned. */
    public ResultTable<Row> take(int most) {
        List<Row> taken = new ArrayList<>();
        while (hasNext() && taken.size() < most) {
            taken.add(next());
        }
        return ResultTable.of(
                columns,
                new RowReport<>(
                        taken,
                        query.scanned.stream()
                                .sorted()
                                .flatMap(table -> catalog.warningsOf(table).stream())
                                .distinct()
                                .toList()));
    }

    /** How many rows the tables have handed to DuckDB so far. */
    public long rowsRead() {
        return query.rowsRead.sum();
    }

    /** People see a number with the unit that its name ends in. */
    private static TableColumn.Kind kindOf(String name, String type) {
        if (!type.matches("U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DOUBLE|FLOAT|DECIMAL\\([\\d, ]*\\)")) {
            return TableColumn.Kind.TEXT;
        }
        return name.endsWith("_ns")
                ? TableColumn.Kind.NANOSECONDS
                : name.endsWith("bytes") ? TableColumn.Kind.BYTES : TableColumn.Kind.NUMBER;
    }

    /** Only what JSON has: numbers, texts, booleans, lists and maps. */
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Number) {
            return value instanceof Byte || value instanceof Short ? (Object) ((Number) value).intValue() : value;
        } else if (value instanceof java.sql.Array array) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object element : (Object[]) array.getArray()) {
                list.add(plain(element));
            }
            return list;
        } else if (value instanceof DuckDBStruct struct) {
            return plain(struct.getMap());
        } else if (value instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                map.put(String.valueOf(member.getKey()), plain(member.getValue()));
            }
            return map;
        }
        return value instanceof Blob blob
                ? HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()))
                : textOf(value);
    }

    private static String textOf(Object value) {
        if (value instanceof LocalDate day && Math.abs(day.toEpochDay()) == Integer.MAX_VALUE) {
            return day.toEpochDay() < 0 ? "-infinity" : "infinity";
        } else if (value instanceof Timestamp || value instanceof OffsetDateTime) {
            long days = (value instanceof Timestamp time
                            ? time.getTime()
                            : ((OffsetDateTime) value).toInstant().toEpochMilli())
                    / MILLISECONDS_A_DAY;
            return Math.abs(days) < INFINITE_DAYS ? value.toString() : days < 0 ? "-infinity" : "infinity";
        }
        return value.toString();
    }
}
