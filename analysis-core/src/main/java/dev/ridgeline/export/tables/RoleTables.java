package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RoleTotal;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.List;

/** The tables of roles. Keys are a contract with scripts: add to them, never rename. */
public final class RoleTables {
    private RoleTables() {}

    public static ResultTable<StepRow<RoleSpan>> spans(Report<StepRow<RoleSpan>> report) {
        return StepTables.perStep(
                report,
                List.of(
                        text("name", null, RoleSpan::name),
                        text("parent", "within", RoleSpan::parent),
                        flag("recognised", null, RoleSpan::recognised),
                        text("source", "source", span -> span.slice() == null ? "directory" : "mstx"),
                        time("start_ns", "start", span -> span.span().startNs()),
                        time(
                                "host_ns",
                                "host",
                                span -> span.host() == null ? null : span.host().durationNs()),
                        time(
                                "device_start_ns",
                                null,
                                span -> span.device() == null
                                        ? null
                                        : span.device().startNs()),
                        time(
                                "device_span_ns",
                                "on_device",
                                span -> span.device() == null
                                        ? null
                                        : span.device().durationNs()),
                        time(
                                "computing_ns",
                                "computing",
                                span -> span.work() == null ? null : span.work().computingNs()),
                        time(
                                "not_overlapped_ns",
                                "not_overlapped",
                                span -> span.work() == null ? null : span.work().notOverlappedNs()),
                        time(
                                "free_ns",
                                "free",
                                span -> span.work() == null ? null : span.work().freeNs()),
                        time("backward_span_ns", "bp", span -> span.backward().backwardSpanNs()),
                        time("gradient_comm_ns", null, span -> span.backward().gradientCommNs()),
                        time("hidden_ns", "hidden", span -> span.backward().hiddenNs()),
                        time("tail_ns", null, span -> span.backward().tailNs()),
                        number("forward_batches", "forwards", span -> span.countOf(PhaseSpan.Phase.FORWARD)),
                        number("backward_batches", "backwards", span -> span.countOf(PhaseSpan.Phase.BACKWARD))));
    }

    public static ResultTable<StepRow<PhaseSpan>> microBatches(Report<StepRow<RoleSpan>> report) {
        List<StepRow<PhaseSpan>> rows = report.rows().stream()
                .filter(row -> row.figures().recognised() && row.figures().parent() == null)
                .flatMap(row -> row.figures().microBatches().stream().map(CaptureStep.of(row)::with))
                .toList();
        return StepTables.perStep(
                new RowReport<>(rows, report.warnings()),
                List.of(
                        text("phase", "phase", pass -> pass.phase()),
                        time("start_ns", "start", pass -> pass.span().startNs()),
                        time("span_ns", "duration", pass -> pass.span().durationNs()),
                        time("busy_ns", "computing", PhaseSpan::busyNs)));
    }

    public static ResultTable<RoleTotal> totals(Report<StepRow<RoleSpan>> report) {
        List<RoleTotal> rows = Lists.groupBy(report.rows(), StepRow::run).values().stream()
                .flatMap(ofRun -> RoleTotal.of(ofRun).stream())
                .toList();
        return ResultTable.of(
                List.of(
                        text("run", "run", RoleTotal::run),
                        text("role", "role", RoleTotal::role),
                        text("parent", "within", RoleTotal::parent),
                        flag("recognised", null, RoleTotal::recognised),
                        number("ranks", "ranks", RoleTotal::ranks),
                        number("count", "count", RoleTotal::count),
                        time("total_ns", "total", RoleTotal::totalNs),
                        time("mean_ns", "mean", RoleTotal::meanNs),
                        time("max_ns", "maximum", RoleTotal::maxNs),
                        time("device_total_ns", "on_device", RoleTotal::deviceNs),
                        share("share", "share", RoleTotal::share),
                        number(
                                "slowest_rank",
                                "slowest_rank",
                                total -> total.slowest().rank())),
                new RowReport<>(rows, report.warnings()));
    }
}
