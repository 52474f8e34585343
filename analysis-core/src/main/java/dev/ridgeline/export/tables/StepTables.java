package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.listed;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The description of every table of results. Keys are a contract with scripts: add to them, never rename. */
public final class StepTables {
    private StepTables() {}

    public static ResultTable<CaptureImport> imports(Report<CaptureImport> report, List<RunCoverage> coverage) {
        List<TableColumn<CaptureImport>> columns = List.of(
                text("run", "run", CaptureImport::run),
                text("capture", null, CaptureImport::capture),
                number("rank", "rank", CaptureImport::rank),
                number("device", "device", CaptureImport::device),
                text("role", "role", CaptureImport::role),
                text("format", "format", CaptureImport::format),
                text("status", "status", row -> row.status()),
                number("slices", "slices", CaptureImport::slices),
                number("kernels", "kernels", CaptureImport::kernels),
                number("collectives", "collectives", CaptureImport::collectives),
                text("path", "path", row -> row.path().toString()),
                text("message", null, CaptureImport::message));
        return new ResultTable<>(
                columns,
                report.rows(),
                report.warnings(),
                Map.of("coverage", coverage.stream().map(CoverageText::fields).toList()),
                List.of(),
                coverage.stream().flatMap(CoverageText::lines).toList());
    }

    public static ResultTable<RunSummary> runs(List<RunSummary> runs) {
        return ResultTable.of(
                List.of(
                        text("run", null, RunSummary::name),
                        text("name", "run", RunSummary::name),
                        number("captures", "captures", RunSummary::captureCount),
                        TableColumn.of("ranks", "ranks", TableColumn.Kind.RANKS, RunSummary::ranks),
                        text("roles", "roles", RunSummary::roles),
                        // As text, because a double cannot hold it.
                        text("origin_ns", null, run -> Long.toString(run.originNs())),
                        time("duration_ns", "length", RunSummary::durationNs),
                        flag("partial", "partial", RunSummary::partial),
                        text("source", "source", RunSummary::source)),
                new RowReport<>(runs, List.of()));
    }

    public static ResultTable<StepRow<StepTimes>> steps(Report<StepRow<StepTimes>> report, StepWork work) {
        boolean hasPipeline = report.rows().stream()
                .anyMatch(row -> requireNonNullElse(row.figures().pipelineWaitNs(), 0L) > 0);
        ResultTable<StepRow<StepTimes>> table = perStep(
                report,
                List.of(
                        time("computing_ns", "computing", StepTimes::computingNs),
                        time("communication_ns", "communication", StepTimes::communicationNs),
                        time("not_overlapped_ns", "not_overlapped", StepTimes::notOverlappedNs),
                        time("overlapped_ns", "overlapped", StepTimes::overlappedNs),
                        time("free_ns", "free", StepTimes::freeNs),
                        time("stage_ns", "stage", StepTimes::stageNs),
                        time("bubble_ns", "bubble", StepTimes::bubbleNs),
                        time("preparing_ns", "preparing", StepTimes::preparingNs),
                        time("gap_ns", "gap", StepTimes::gapNs),
                        flag("from_vendor_table", "vendor", StepTimes::fromVendorTable)));
        // After the released columns, whose places in CSV stay.
        List<TableColumn<StepRow<StepTimes>>> added = List.of(
                time("step_ns", "step_length", row -> row.figures().stepNs()),
                time(
                        "pipeline_wait_ns",
                        hasPipeline ? "pipeline_wait" : null,
                        row -> row.figures().pipelineWaitNs()),
                flag("inferred", null, row -> CaptureStep.of(row).id().inferred() != null),
                word("phase", "inferred", row -> CaptureStep.of(row).id().inferred()),
                TableColumn.of(
                        "flops", "flops", TableColumn.Kind.FLOPS, row -> ofWork(work.of(row), StepWork.Figures::flops)),
                TableColumn.share("mfu", "mfu", row -> ofWork(work.of(row), StepWork.Figures::mfu)),
                TableColumn.share("flops_share", "covered", row -> ofWork(work.of(row), StepWork.Figures::covered)));
        return KernelTables.withPeaks(
                new ResultTable<>(
                        Lists.concat(table.columns(), added),
                        report.rows(),
                        Lists.concat(report.warnings(), work.warnings),
                        Map.of(),
                        List.of(),
                        PhaseLatency.ofRuns(report.rows()).stream()
                                .map(StepTables::describe)
                                .toList()),
                work.peak().stream().toList());
    }

    public static ResultTable<PhaseLatency> phases(Report<StepRow<StepTimes>> report) {
        return ResultTable.of(
                List.of(
                        text("run", "run", phase -> phase.example().run()),
                        number("rank", "rank", phase -> phase.example().rank()),
                        number("device", "device", phase -> phase.example().device()),
                        text("role", "role", phase -> phase.example().role()),
                        word("phase", "phase", PhaseLatency::kind),
                        number("count", "count", PhaseLatency::count),
                        time("median_ns", "median", PhaseLatency::medianNs),
                        time("p99_ns", "p99", PhaseLatency::p99Ns),
                        time("total_ns", "total", PhaseLatency::totalNs)),
                new RowReport<>(PhaseLatency.allOf(report.rows()), report.warnings()));
    }

    public static Message describe(PhaseLatency phase) {
        return Message.of(
                "analysis.phase_latency",
                phase.kind(),
                Message.count(phase.count(), "step"),
                Message.duration(phase.medianNs()),
                Message.duration(phase.p99Ns()));
    }

    public static ResultTable<StepRow<BackwardTimes>> backward(Report<StepRow<BackwardTimes>> report) {
        return perStep(
                report,
                List.of(
                        time("fp_bp_ns", "fp_bp", BackwardTimes::fpBpNs),
                        time("refresh_ns", "refresh", BackwardTimes::refreshNs),
                        time("forward_span_ns", "forward", BackwardTimes::forwardSpanNs),
                        time("forward_busy_ns", null, BackwardTimes::forwardBusyNs),
                        time("backward_span_ns", "bp", BackwardTimes::backwardSpanNs),
                        time("backward_busy_ns", "bp_busy", BackwardTimes::backwardBusyNs),
                        time("optimizer_busy_ns", "optimizer", BackwardTimes::optimizerBusyNs),
                        number("gradient_count", "gradients", BackwardTimes::gradientCount),
                        bytes("gradient_bytes", "size", BackwardTimes::gradientBytes),
                        time("gradient_comm_ns", "comm", BackwardTimes::gradientCommNs),
                        time("hidden_ns", "hidden", BackwardTimes::hiddenNs),
                        time("tail_ns", "tail", BackwardTimes::tailNs),
                        listed(bytes("bucket_bytes", null, BackwardTimes::bucketBytes))));
    }

    public static ResultTable<StepRow<BucketTimes>> buckets(
            Report<StepRow<BucketTimes>> report, Function<StepRow<BucketTimes>, List<String>> modules) {
        return perStep(
                        report,
                        List.of(
                                number("index", "bucket", BucketTimes::index),
                                bytes("bytes", "size", BucketTimes::bytes),
                                number("gradient_count", "gradients", BucketTimes::gradientCount),
                                time("ready_ns", "ready", BucketTimes::readyNs),
                                time("start_ns", "start", BucketTimes::startNs),
                                time("duration_ns", "duration", BucketTimes::durationNs),
                                time("hidden_ns", "hidden", BucketTimes::hiddenNs),
                                time("exposed_ns", "exposed", BucketTimes::exposedNs),
                                time("transit_ns", "transit", BucketTimes::transitNs),
                                time("wait_ns", null, BucketTimes::waitNs),
                                text("name", "collective", BucketTimes::name)))
                .withColumn(listed(text("modules", "modules", modules::apply)));
    }

    public static ResultTable<StepRow<GradientTimes>> gradients(
            Report<StepRow<GradientTimes>> report, Function<StepRow<GradientTimes>, @Nullable Object> module) {
        return perStep(
                        report,
                        List.of(
                                number("index", "gradient", GradientTimes::index),
                                bytes("bytes", "size", GradientTimes::bytes),
                                text("dtype", "type", GradientTimes::dataType),
                                time("ready_ns", "ready", GradientTimes::readyNs),
                                time("since_backward_ns", "into_bp", GradientTimes::sinceBackwardNs),
                                number("micro_batch", "micro_batch", GradientTimes::microBatch),
                                number("bucket", "bucket", GradientTimes::bucket)))
                .withColumn(text("module", "module", module));
    }

    static <T> ResultTable<StepRow<T>> perStep(Report<StepRow<T>> report, List<TableColumn<T>> figures) {
        List<TableColumn<StepRow<T>>> columns = new ArrayList<>(List.of(
                text("run", "run", StepRow::run),
                text("capture", null, StepRow::capture),
                number("rank", "rank", StepRow::rank),
                number("device", "device", StepRow::device),
                text("role", "role", StepRow::role),
                text("step", "step", StepRow::step)));
        figures.forEach(column -> columns.add(column.within(StepRow::figures)));
        columns.add(flag("partial", "partial", StepRow::partial));
        return ResultTable.of(columns, report);
    }

    private static @Nullable Object ofWork(
            StepWork.@Nullable Figures work, Function<StepWork.Figures, @Nullable Object> figure) {
        return work == null ? null : figure.apply(work);
    }
}
