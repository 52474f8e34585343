package dev.ridgeline.export;

import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.share;
import static dev.ridgeline.export.TableColumn.text;
import static dev.ridgeline.export.TableColumn.time;

import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.Pass;
import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.analysis.RoleTotal;
import dev.ridgeline.model.Rows;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The tables of roles and kernels. Keys are a contract with scripts: add to them, never rename. */
public final class RoleTables {
    private RoleTables() {}

    public static ResultTable<StepRow<RoleSpan>> spans(Report<StepRow<RoleSpan>> report) {
        return ResultTables.perStep(
                report,
                List.of(
                        text("name", null, RoleSpan::name),
                        text("parent", "Within", RoleSpan::parent),
                        text("recognised", null, RoleSpan::recognised),
                        text("source", "Source", span -> span.slice() == null ? "directory" : "mstx"),
                        time("start_ns", "Start", span -> span.span().startNs()),
                        time(
                                "host_ns",
                                "Host",
                                span -> span.host() == null ? null : span.host().durationNs()),
                        time(
                                "device_start_ns",
                                null,
                                span -> span.device() == null
                                        ? null
                                        : span.device().startNs()),
                        time(
                                "device_span_ns",
                                "On device",
                                span -> span.device() == null
                                        ? null
                                        : span.device().durationNs()),
                        time(
                                "computing_ns",
                                "Computing",
                                span -> span.work() == null ? null : span.work().computingNs()),
                        time(
                                "not_overlapped_ns",
                                "Not overlapped",
                                span -> span.work() == null ? null : span.work().notOverlappedNs()),
                        time(
                                "free_ns",
                                "Free",
                                span -> span.work() == null ? null : span.work().freeNs()),
                        time("backward_span_ns", "BP", span -> span.backward().backwardSpanNs()),
                        time("gradient_comm_ns", null, span -> span.backward().gradientCommNs()),
                        time("hidden_ns", "Hidden", span -> span.backward().hiddenNs()),
                        time("tail_ns", null, span -> span.backward().tailNs()),
                        number("forward_batches", "Forwards", span -> span.countOf(Pass.Phase.FORWARD)),
                        number("backward_batches", "Backwards", span -> span.countOf(Pass.Phase.BACKWARD))));
    }

    public static ResultTable<StepRow<Pass>> microBatches(Report<StepRow<RoleSpan>> report) {
        List<StepRow<Pass>> rows = report.rows().stream()
                .filter(row -> row.figures().recognised() && row.figures().parent() == null)
                .flatMap(row -> row.figures().microBatches().stream().map(CaptureStep.of(row)::with))
                .toList();
        return ResultTables.perStep(
                new Rows<>(rows, report.warnings()),
                List.of(
                        text("phase", "Phase", pass -> ResultTables.word(pass.phase())),
                        time("start_ns", "Start", pass -> pass.span().startNs()),
                        time("span_ns", "Duration", pass -> pass.span().durationNs()),
                        time("busy_ns", "Computing", Pass::busyNs)));
    }

    public static ResultTable<RoleTotal> totals(Report<StepRow<RoleSpan>> report) {
        List<RoleTotal> rows = report.rows().stream()
                .collect(Collectors.groupingBy(StepRow::run, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(ofRun -> RoleTotal.of(ofRun).stream())
                .toList();
        return ResultTable.of(
                List.of(
                        text("run", "Run", RoleTotal::run),
                        text("role", "Role", RoleTotal::role),
                        text("parent", "Within", RoleTotal::parent),
                        text("recognised", null, RoleTotal::recognised),
                        number("ranks", "Ranks", RoleTotal::ranks),
                        number("count", "Count", RoleTotal::count),
                        time("total_ns", "Total", RoleTotal::totalNs),
                        time("mean_ns", "Mean", RoleTotal::meanNs),
                        time("max_ns", "Maximum", RoleTotal::maxNs),
                        time("device_total_ns", "On device", RoleTotal::deviceNs),
                        share("share", "Share", RoleTotal::share),
                        number(
                                "slowest_rank",
                                "Slowest rank",
                                total -> total.slowest().rank())),
                new Rows<>(rows, report.warnings()));
    }

    public static ResultTable<KernelTotals.Total> kernels(Report<KernelTotals.Total> report) {
        return ResultTable.of(
                List.of(
                        text("run", "Run", total -> total.run),
                        text("type", "Type", total -> total.type),
                        text("name", "Name", total -> total.name),
                        text("shapes", "Shapes", total -> total.shapes),
                        number("count", "Count", total -> total.durationsNs().getCount()),
                        time("total_ns", "Total", total -> total.durationsNs().getSum()),
                        share("share", "Share", KernelTotals.Total::share),
                        time(
                                "mean_ns",
                                "Mean",
                                total -> Math.round(total.durationsNs().getAverage())),
                        time("min_ns", "Minimum", total -> total.durationsNs().getMin()),
                        time("max_ns", "Maximum", total -> total.durationsNs().getMax())),
                report);
    }
}
