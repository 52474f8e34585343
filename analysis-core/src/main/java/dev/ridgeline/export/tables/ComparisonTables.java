package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;

import dev.ridgeline.analysis.compare.FigureComparison;
import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of two runs. Keys are a contract with scripts: add to them, never rename. */
public final class ComparisonTables {
    private static final int OPERATORS_TOLD = 5;

    private ComparisonTables() {}

    /**
     * Times and memory together.
     *
     * @param threshold null if nothing is to fail
     */
    public static ResultTable<FigureComparison> all(
            String before, String after, Report<FigureComparison> report, @Nullable SlowdownThreshold threshold) {
        return ResultTable.<FigureComparison>of(
                        List.of(
                                text("kind", "kind", row -> row.figure().kind()),
                                text("role", "role", row -> row.figure().role()),
                                number("rank", "rank", row -> row.figure().rank()),
                                text("step", "step", row -> row.figure().step()),
                                text("name", "name", row -> row.figure().title()),
                                time(
                                        "a_median_ns",
                                        "a",
                                        row -> ofTime(row, row.before(), FigureComparison.Sample::median)),
                                time(
                                        "a_spread_ns",
                                        "a_spread",
                                        row -> ofTime(row, row.before(), FigureComparison.Sample::spread)),
                                number(
                                        "a_count",
                                        null,
                                        row -> row.before() == null
                                                ? 0
                                                : row.before().count()),
                                time(
                                        "b_median_ns",
                                        "b",
                                        row -> ofTime(row, row.after(), FigureComparison.Sample::median)),
                                time(
                                        "b_spread_ns",
                                        "b_spread",
                                        row -> ofTime(row, row.after(), FigureComparison.Sample::spread)),
                                number(
                                        "b_count",
                                        null,
                                        row -> row.after() == null
                                                ? 0
                                                : row.after().count()),
                                time("change_ns", "change", row -> row.figure().isBytes() ? null : row.difference()),
                                share("change", "relative", FigureComparison::change),
                                word(
                                        "verdict",
                                        "verdict",
                                        row -> threshold != null && row.exceeds(threshold) ? "slower" : row.verdict()),
                                flag("exceeded", "exceeded", row -> threshold != null && row.exceeds(threshold)),
                                bytes("a_bytes", null, row -> bytesOf(row, row.before())),
                                bytes("b_bytes", null, row -> bytesOf(row, row.after())),
                                bytes("change_bytes", null, row -> row.figure().isBytes() ? row.difference() : null)),
                        report)
                .with("a", before)
                .with("b", after)
                .headedBy(Message.of("compare.heading", before, after));
    }

    /** For people, who read memory in lines below the times. */
    public static ResultTable<FigureComparison> times(ResultTable<FigureComparison> all) {
        Stream<FigureComparison> told = Stream.concat(
                all.rows().stream().filter(row -> row.figure().kind() == FigureComparison.Kind.MEMORY),
                all.rows().stream()
                        .filter(row -> row.figure().kind() == FigureComparison.Kind.MEMORY_OPERATOR
                                && !row.verdict().equals("same"))
                        .limit(OPERATORS_TOLD));
        List<Message> lines = told.map(row -> Message.of(
                        "common.bullet",
                        Message.of(
                                "compare.memory_line",
                                row.figure().title(),
                                sizeOf(row.before()),
                                sizeOf(row.after()))))
                .toList();
        return all.withRows(all.rows().stream()
                        .filter(row -> !row.figure().isBytes())
                        .toList())
                .closedBy(lines.isEmpty() ? lines : Lists.concat(List.of(Message.of("compare.memory")), lines));
    }

    public static ResultTable<FigureComparison> memory(Report<FigureComparison> report) {
        return ResultTable.of(
                List.<TableColumn<FigureComparison>>of(
                        text("name", "name", row -> row.figure().title()),
                        bytes("a_bytes", "a", row -> bytesOf(row, row.before())),
                        bytes("b_bytes", "b", row -> bytesOf(row, row.after())),
                        bytes("change_bytes", "change", FigureComparison::difference),
                        share("change", "relative", FigureComparison::change),
                        word("verdict", "verdict", FigureComparison::verdict)),
                report.rows().stream().filter(row -> row.figure().isBytes()).toList());
    }

    private static Message sizeOf(FigureComparison.@Nullable Sample sample) {
        return sample == null ? Message.verbatim("-") : Message.bytes(sample.median());
    }

    private static @Nullable Long ofTime(
            FigureComparison row,
            FigureComparison.@Nullable Sample sample,
            ToLongFunction<FigureComparison.Sample> part) {
        return sample == null || row.figure().isBytes() ? null : part.applyAsLong(sample);
    }

    private static @Nullable Long bytesOf(FigureComparison row, FigureComparison.@Nullable Sample sample) {
        return sample == null || !row.figure().isBytes() ? null : sample.median();
    }
}
