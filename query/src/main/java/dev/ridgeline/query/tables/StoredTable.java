package dev.ridgeline.query.tables;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares a table whose rows lie in each capture's store, and finds those that a filter leaves.
 *
 * @param rowsPerSlice a rough guess, by which DuckDB orders joins */
record StoredTable(
        String name,
        double rowsPerSlice,
        List<SqlColumn<CaptureReader>> columns,
        BiFunction<QueriedCapture, RowFilter, Stream<Stretch>> stretches,
        Function<CaptureReader, IntPredicate> keeps) {
    private static final int PART_ROWS = 1 << 19;
    private static final int FEWEST_HALVED = 256;

    private static final List<SqlColumn<CaptureReader>> OF_CAPTURE = List.of(
            SqlColumn.number("rank", "rank", reader -> constant(reader.capture.member.rank())),
            SqlColumn.text("run", "run", reader -> row -> reader.capture.run.name()),
            SqlColumn.text("capture", "capture", reader -> row -> reader.capture.member.id()));

    /**
     * Consecutive rows.
     *
     * @param ascending the time columns that ascend in them, as recorded
     */
    record Stretch(int from, int to, Map<String, IntToLongFunction> ascending) {}

    static SqlColumn.Numbers constant(@Nullable Integer value) {
        long number = value == null ? Missing.VALUE : value;
        return row -> number;
    }

    /** All the rows of a table, in which one time ascends. */
    static <F extends Enum<F> & ColumnSpec> Stream<Stretch> allOf(
            QueriedCapture capture, CaptureTable<F> table, String column, F time) {
        if (!capture.stored.has(table)) {
            return Stream.empty();
        }
        ArrowTable<F> rows = capture.stored.open(table, AccessMode.MAPPED);
        return Stream.of(new Stretch(0, rows.rows(), Map.of(column, rows.column(time)::get)));
    }

    SqlTable<CaptureReader> over(List<RunAnalysis> runs) {
        return new SqlTable<>(
                name,
                Message.of("sql.table." + name),
                Lists.concat(OF_CAPTURE, columns),
                runs.stream()
                        .mapToLong(run -> run.members().stream()
                                .limit(1)
                                .mapToLong(first ->
                                        estimateOf(first) * run.members().size())
                                .sum())
                        .sum(),
                filter -> {
                    List<Supplier<QueriedCapture>> captures = new ArrayList<>();
                    int count = 0;
                    for (RunAnalysis run : runs) {
                        for (StoredRun.Member member : run.members()) {
                            int number = count++;
                            if (filter.mayPass(boundsOf(member))) {
                                captures.add(() -> new QueriedCapture(run, member, number));
                            }
                        }
                    }
                    return captures.stream()
                            .map(Supplier::get)
                            .flatMap(capture -> partsOf(capture, filter))
                            .iterator();
                });
    }

    private long estimateOf(StoredRun.Member member) {
        return 1 + (long) (member.open().manifest().counts().slices() * rowsPerSlice);
    }

    private static Map<String, RowFilter.Bounds> boundsOf(StoredRun.Member member) {
        Integer rank = member.rank();
        return rank == null ? Map.of() : Map.of("rank", new RowFilter.Bounds(rank, rank));
    }

    private Stream<Supplier<SqlTable.Part<CaptureReader>>> partsOf(QueriedCapture capture, RowFilter filter) {
        RowRanges ranges = new RowRanges();
        stretches.apply(capture, filter).forEach(stretch -> narrow(capture, stretch, filter, ranges));
        return ranges.inPartsOf(PART_ROWS).stream().map(part -> () -> {
            CaptureReader reader = new CaptureReader(capture);
            return new SqlTable.Part<>(reader, part, keeps.apply(reader), reader::close);
        });
    }

    /** Halves the rows for as long as some may pass. */
    private static void narrow(QueriedCapture capture, Stretch stretch, RowFilter filter, RowRanges ranges) {
        if (stretch.from == stretch.to) {
            return;
        } else if (filter == RowFilter.ALL) {
            ranges.add(stretch.from, stretch.to);
            return;
        }
        Map<String, RowFilter.Bounds> bounds = new HashMap<>(boundsOf(capture.member));
        stretch.ascending.forEach((column, time) -> bounds.put(
                column, new RowFilter.Bounds((double) (time.applyAsLong(stretch.from) + capture.shiftNs), (double)
                        (time.applyAsLong(stretch.to - 1) + capture.shiftNs))));
        int middle = (stretch.from + stretch.to) >>> 1;
        if (!filter.mayPass(bounds)) {
            return;
        } else if (stretch.to - stretch.from < FEWEST_HALVED || stretch.ascending.isEmpty()) {
            ranges.add(stretch.from, stretch.to);
        } else {
            narrow(capture, new Stretch(stretch.from, middle, stretch.ascending), filter, ranges);
            narrow(capture, new Stretch(middle, stretch.to, stretch.ascending), filter, ranges);
        }
    }
}
