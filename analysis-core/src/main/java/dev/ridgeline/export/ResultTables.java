package dev.ridgeline.export;

import static dev.ridgeline.export.TableColumn.bytes;
import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.text;
import static dev.ridgeline.export.TableColumn.time;

import dev.ridgeline.model.Rows;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The description of every table of results. Keys are a contract with scripts: add to them, never rename. */
public final class ResultTables {
    private ResultTables() {}

    public static ResultTable<CaptureImport> imports(Report<CaptureImport> report, List<RunCoverage> coverage) {
        List<TableColumn<CaptureImport>> columns = List.of(
                text("run", "Run", CaptureImport::run),
                text("capture", null, CaptureImport::capture),
                number("rank", "Rank", CaptureImport::rank),
                number("device", "Device", CaptureImport::device),
                text("role", "Role", CaptureImport::role),
                text("format", "Format", CaptureImport::format),
                text("status", "Status", row -> word(row.status())),
                number("slices", "Slices", CaptureImport::slices),
                number("kernels", "Kernels", CaptureImport::kernels),
                number("collectives", "Collectives", CaptureImport::collectives),
                text("path", "Path", row -> row.path().toString()),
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
                        text("name", "Run", RunSummary::name),
                        number("captures", "Captures", RunSummary::captureCount),
                        new TableColumn<>("ranks", "Ranks", TableColumn.Kind.RANKS, RunSummary::ranks),
                        text("roles", "Roles", RunSummary::roles),
                        // As text, because a double cannot hold it.
                        text("origin_ns", null, run -> Long.toString(run.originNs())),
                        time("duration_ns", "Length", RunSummary::durationNs),
                        text("partial", "Partial", RunSummary::partial),
                        text("source", "Source", RunSummary::source)),
                new Rows<>(runs, List.of()));
    }

    public static ResultTable<StepRow<StepTimes>> steps(Report<StepRow<StepTimes>> report) {
        return perStep(
                report,
                List.of(
                        time("computing_ns", "Computing", StepTimes::computingNs),
                        time("communication_ns", "Communication", StepTimes::communicationNs),
                        time("not_overlapped_ns", "Not overlapped", StepTimes::notOverlappedNs),
                        time("overlapped_ns", "Overlapped", StepTimes::overlappedNs),
                        time("free_ns", "Free", StepTimes::freeNs),
                        time("stage_ns", "Stage", StepTimes::stageNs),
                        time("bubble_ns", "Bubble", StepTimes::bubbleNs),
                        time("preparing_ns", "Preparing", StepTimes::preparingNs),
                        time("gap_ns", "Gap", StepTimes::gapNs),
                        text("from_vendor_table", "Vendor's", StepTimes::fromVendorTable)));
    }

    public static ResultTable<StepRow<BackwardTimes>> backward(Report<StepRow<BackwardTimes>> report) {
        return perStep(
                report,
                List.of(
                        time("fp_bp_ns", "FP+BP", BackwardTimes::fpBpNs),
                        time("refresh_ns", "Refresh", BackwardTimes::refreshNs),
                        time("forward_span_ns", "Forward", BackwardTimes::forwardSpanNs),
                        time("forward_busy_ns", null, BackwardTimes::forwardBusyNs),
                        time("backward_span_ns", "BP", BackwardTimes::backwardSpanNs),
                        time("backward_busy_ns", "BP busy", BackwardTimes::backwardBusyNs),
                        time("optimizer_busy_ns", "Optimizer", BackwardTimes::optimizerBusyNs),
                        number("gradient_count", "Gradients", BackwardTimes::gradientCount),
                        bytes("gradient_bytes", "Size", BackwardTimes::gradientBytes),
                        time("gradient_comm_ns", "Comm.", BackwardTimes::gradientCommNs),
                        time("hidden_ns", "Hidden", BackwardTimes::hiddenNs),
                        time("tail_ns", "Tail", BackwardTimes::tailNs),
                        bytes("bucket_bytes", null, BackwardTimes::bucketBytes)));
    }

    public static ResultTable<StepRow<BucketTimes>> buckets(Report<StepRow<BucketTimes>> report) {
        return perStep(
                report,
                List.of(
                        number("index", "Bucket", BucketTimes::index),
                        bytes("bytes", "Size", BucketTimes::bytes),
                        number("gradient_count", "Gradients", BucketTimes::gradientCount),
                        time("ready_ns", "Ready", BucketTimes::readyNs),
                        time("start_ns", "Start", BucketTimes::startNs),
                        time("duration_ns", "Duration", BucketTimes::durationNs),
                        time("hidden_ns", "Hidden", BucketTimes::hiddenNs),
                        time("exposed_ns", "Exposed", BucketTimes::exposedNs),
                        time("transit_ns", "Transit", BucketTimes::transitNs),
                        time("wait_ns", null, BucketTimes::waitNs),
                        text("name", "Collective", BucketTimes::name)));
    }

    public static ResultTable<StepRow<GradientTimes>> gradients(Report<StepRow<GradientTimes>> report) {
        return perStep(
                report,
                List.of(
                        number("index", "Gradient", GradientTimes::index),
                        bytes("bytes", "Size", GradientTimes::bytes),
                        text("dtype", "Type", GradientTimes::dataType),
                        time("ready_ns", "Ready", GradientTimes::readyNs),
                        time("since_backward_ns", "Into BP", GradientTimes::sinceBackwardNs),
                        number("micro_batch", "Micro-batch", GradientTimes::microBatch),
                        number("bucket", "Bucket", GradientTimes::bucket)));
    }

    static <T> ResultTable<StepRow<T>> perStep(Report<StepRow<T>> report, List<TableColumn<T>> figures) {
        List<TableColumn<StepRow<T>>> columns = new ArrayList<>(List.of(
                text("run", "Run", StepRow::run),
                text("capture", null, StepRow::capture),
                number("rank", "Rank", StepRow::rank),
                number("device", "Device", StepRow::device),
                text("role", "Role", StepRow::role),
                text("step", "Step", StepRow::step)));
        figures.forEach(column -> columns.add(column.of(StepRow::figures)));
        columns.add(text("partial", "Partial", StepRow::partial));
        return ResultTable.of(columns, report);
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
