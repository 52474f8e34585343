package dev.ridgeline.query.tables;

import dev.ridgeline.text.Message;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * A table that is read as it is scanned.
 *
 * @param estimatedRows by which DuckDB orders joins
 * @param parts those that can hold rows which pass a filter. Any thread may read one
 */
public record SqlTable<S>(
        String name,
        Message description,
        List<SqlColumn<S>> columns,
        long estimatedRows,
        Function<RowFilter, Iterator<Supplier<Part<S>>>> parts) {
    /**
     * Some rows, open for reading.
     *
     * @param rows their numbers, as the columns' cells know them
     * @param keeps false for those that are not of this table, or not chosen
     */
    public record Part<S>(S source, RowRanges rows, IntPredicate keeps, Runnable close) {}
}
