package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.JsonAndCsvWriter.wordOf;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.ratio;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.analysis.ops.CaseResults;
import dev.ridgeline.analysis.ops.ModeRatio;
import dev.ridgeline.analysis.ops.ModelKernels;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.analysis.ops.OpRow;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.ops.OpOutcome;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of operator test results. */
public final class OpTables {
    private static final List<TableColumn<OpRow>> NAMES = List.of(
            text("case", "case", row -> orNull(row.subject().of().name())),
            text("operator", "operator", row -> orNull(row.subject().of().operator())),
            text("mode", "mode", row -> orNull(row.subject().mode())));

    private static final List<TableColumn<OpRow>> VERDICT =
            List.of(text("status", "status", now(result -> result.status())), time("time_ns", "time", OpRow::timeNs));

    private static final List<TableColumn<OpRow>> CHANGE = List.of(
            time("baseline_ns", "baseline", OpRow::baselineNs),
            time(
                    "change_ns",
                    null,
                    row -> row.timeNs() == null || row.baselineNs() == null ? null : row.timeNs() - row.baselineNs()),
            share("change", "change", row -> SlowdownThreshold.changeOf(row.baselineNs(), row.timeNs())),
            text("verdict", "verdict", change(change -> change.kind())),
            text(
                    "baseline_status",
                    null,
                    change(change ->
                            change.before() == null ? null : change.before().status())));

    private static final TableColumn<OpRow> CAUSES = text("likely_causes", "likely_causes", change(OpChange::causes));

    private static final List<TableColumn<OpRow>> IN_MODEL = List.of(
            time("in_model_ns", "in_the_model", match(ModelKernels.Match::meanNs)),
            ratio(
                    "in_model_ratio",
                    "model_alone",
                    row -> row.inModel() == null || row.timeNs() == null
                            ? null
                            : (double) row.inModel().meanNs() / (double) row.timeNs()),
            number("in_model_count", "calls", match(ModelKernels.Match::count)),
            time("in_model_total_ns", null, match(ModelKernels.Match::totalNs)),
            text("approximate", "approximate", match(ModelKernels.Match::isApproximate)),
            text("match", "matched_by", match(match -> match.basis())));

    private static final List<TableColumn<OpRow>> FINDINGS = List.of(
            text("word", "word", now(result -> orNull(result.word()))),
            text("cause", "cause", now(OpResult::cause)),
            text("execution_failed", null, now(result -> result.outcome() == OpOutcome.EXECUTION_FAILURE)),
            text("precision_check", null, now(result -> result.precisionCheck())));

    private static final List<TableColumn<OpRow>> FIGURES = List.of(
            text("precision", "precision", now(result -> orNull(result.precision()))),
            text("out_of_bounds", "bounds", now(result -> result.bounds())),
            number("block_count", "blocks", now(result -> result.build().blocks())),
            time("compile_ns", "compile", now(result -> result.build().compileNs())),
            ratio("gb_per_s", "gb_s", now(OpResult::gigabytesPerSecond)),
            time("tiling_ns", null, now(result -> result.build().tilingNs())),
            text("tiling_key", null, now(result -> orNull(result.build().tilingKey()))),
            text("kernel", null, now(result -> orNull(result.kernel()))),
            text("chip", null, row -> orNull(row.subject().of().chip())),
            text("shapes", null, row -> orNull(row.subject().of().shapes())),
            text("input_types", null, row -> orNull(row.subject().of().inputTypes())),
            text("message", null, now(result -> orNull(result.of().message()))),
            number("line", null, now(result -> result.of().line())),
            text("superseded", "superseded", OpRow::superseded));

    private OpTables() {}

    /** A row for each case and mode. Beside a baseline or a model, the figures of the build are shown only in JSON and CSV. */
    public static ResultTable<OpRow> results(OpReport report, Function<OpResult, Optional<Path>> rawProfiles) {
        List<TableColumn<OpRow>> columns = Stream.of(
                        NAMES,
                        VERDICT,
                        report.compared() ? CHANGE : List.<TableColumn<OpRow>>of(),
                        report.joined() ? IN_MODEL : List.<TableColumn<OpRow>>of(),
                        FINDINGS,
                        report.compared() ? List.of(CAUSES) : List.<TableColumn<OpRow>>of(),
                        FIGURES.stream()
                                .map(column -> report.compared() || report.joined() ? column.headed(null) : column)
                                .toList(),
                        List.of(TableColumn.<OpRow>text(
                                "raw_profile",
                                null,
                                now(result -> rawProfiles
                                        .apply(result)
                                        .map(Path::toString)
                                        .orElse(null)))))
                .flatMap(List::stream)
                .toList();
        return ResultTable.of(columns, report.rows());
    }

    /** One of the file's own columns; the mode's if the name has none. */
    public static Optional<TableColumn<OpRow>> cellsOf(OpResultFile file, String name) {
        if (!file.columns().contains(name)
                && file.modes().stream().noneMatch(mode -> file.columns().contains(mode + "_" + name))) {
            return Optional.empty();
        }
        return Optional.of(TableColumn.<OpRow>text(name, null, now(result -> {
                    int column =
                            file.columns().indexOf(file.columns().contains(name) ? name : result.mode() + "_" + name);
                    return column < 0 || result.of().cells().isEmpty()
                            ? null
                            : orNull(result.of().cells().get(column));
                }))
                .headed(Message.verbatim(name)));
    }

    /** A row for each case, with its modes side by side. */
    public static ResultTable<CaseResults> cases(OpReport report) {
        List<TableColumn<CaseResults>> columns = new ArrayList<>(List.of(
                text("case", "case", each -> orNull(each.of().name())),
                text("operator", "operator", each -> orNull(each.of().operator())),
                text("status", "status", each -> each.status())));
        report.file()
                .modes()
                .forEach(
                        mode -> columns.add(TableColumn.<CaseResults>time(mode + "_ns", null, each -> each.timeNs(mode))
                                .headed(Message.verbatim(mode))));
        Arrays.stream(ModeRatio.values()).forEach(ratio -> columns.add(modeRatio(ratio, each -> each.ratio(ratio))));
        return ResultTable.of(columns, report.cases());
    }

    public static ResultTable<OpReport.Group> groups(OpReport report, OpReport.Grouping grouping) {
        return groups(report.cases(), grouping);
    }

    static ResultTable<OpReport.Group> groups(List<CaseResults> cases, OpReport.Grouping grouping) {
        List<TableColumn<OpReport.Group>> columns = new ArrayList<>(List.of(
                text(wordOf(grouping), wordOf(grouping), group -> group.name().equals("") ? null : group.name()),
                number("cases", "cases", group -> group.cases().size())));
        Arrays.stream(OpStatus.values())
                .forEach(status -> columns.add(number(
                        wordOf(status),
                        Set.of(OpReport.Grouping.STATUS, OpReport.Grouping.CAUSE, OpReport.Grouping.WORD)
                                        .contains(grouping)
                                ? null
                                : wordOf(status),
                        group -> group.count(status))));
        Arrays.stream(ModeRatio.values())
                .forEach(ratio -> columns.add(modeRatio(ratio, group -> ratio.geometricMean(group.cases()))));
        return ResultTable.of(columns, OpReport.groups(grouping, cases));
    }

    private static <T> TableColumn<T> modeRatio(ModeRatio ratio, Function<T, @Nullable Object> value) {
        return ratio(wordOf(ratio), null, value).headed(Message.verbatim(ratio.title()));
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    private static Function<OpRow, @Nullable Object> now(Function<OpResult, @Nullable Object> value) {
        return row -> row.now() == null ? null : value.apply(row.subject());
    }

    private static Function<OpRow, @Nullable Object> change(Function<OpChange, @Nullable Object> value) {
        return row -> row.change() == null ? null : value.apply(row.change());
    }

    private static Function<OpRow, @Nullable Object> match(Function<ModelKernels.Match, @Nullable Object> value) {
        return row -> row.inModel() == null ? null : value.apply(row.inModel());
    }
}
