package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Measures one capture's kernels, and learns from them the chip's peak and the best rate of each size. It must see every kernel, chosen or not. */
public final class WorkMeter {
    /** The kernels of one type, input shapes and precision. */
    public static final class ShapeRow {
        private final KernelWork first;
        /** Against the 16-bit peak; NaN if it is not known. */
        final double peakFactor;

        private long count;
        private long timeNs;
        private double flops;
        private double bestFlopsPerNs;

        private ShapeRow(KernelWork first, double peakFactor) {
            this.first = first;
            this.peakFactor = peakFactor;
        }

        /** How long they would take at the best rate of the same family and precision, with no more FLOPs a call. Ask after {@link #finish}. */
        public double bestNs(double someFlops) {
            return someFlops / bestFlopsPerNs;
        }

        private double flopsPerCall() {
            return flops / (double) count;
        }
    }

    /** @param row null for a kernel without FLOPs */
    public record Measured(KernelMetrics metrics, @Nullable ShapeRow row) {}

    static final Measured NOTHING = new Measured(KernelMetrics.NONE, null);

    public final KernelReader reader;
    private final boolean isOfNpu;
    private final ChipPeak.Estimate estimate = new ChipPeak.Estimate();
    private final Map<List<Object>, ShapeRow> rows = new HashMap<>();

    public WorkMeter(StoredCapture capture) {
        reader = new KernelReader(capture);
        isOfNpu = KernelReader.isOfNpu(capture);
    }

    /** @param inFull false to read it only if it can have FLOPs */
    public Measured measure(TaskCursor task, boolean inFull) {
        if (!inFull && !reader.mayHaveWork(task)) {
            return NOTHING;
        }
        KernelMetrics metrics = reader.read(task);
        KernelWork work = metrics.work();
        long durationNs = task.get(Tasks.DURATION_NS);
        if (work == null || durationNs == 0) {
            return new Measured(metrics.withWork(null), null);
        }
        estimate.add(metrics, durationNs);
        ShapeRow row = rows.computeIfAbsent(
                isOfNpu
                        ? List.of(task.getInt(Tasks.OPERATOR_TYPE), task.getInt(Tasks.SHAPES), work.precision())
                        : List.of(task.getInt(Tasks.NAME), work),
                unseen -> new ShapeRow(work, isOfNpu ? work.precision().peakFactor : 1));
        row.count++;
        row.timeNs += durationNs;
        row.flops += (double) work.flops();
        return new Measured(metrics, row);
    }

    /** Returns the peak, if the counters give one. */
    public Optional<ChipPeak> finish() {
        for (List<ShapeRow> alike : Lists.groupBy(
                        rows.values(), row -> List.of(row.first.family(), row.first.precision()))
                .values()) {
            double best = 0;
            for (List<ShapeRow> equal : new TreeMap<>(Lists.groupBy(alike, ShapeRow::flopsPerCall)).values()) {
                best = Math.max(
                        best,
                        equal.stream()
                                .mapToDouble(row -> row.flops / (double) row.timeNs)
                                .max()
                                .orElseThrow());
                for (ShapeRow row : equal) {
                    row.bestFlopsPerNs = best;
                }
            }
        }
        return estimate.peak();
    }

    boolean hasWork() {
        return !rows.isEmpty();
    }

    /** What its FLOPs and peaks assume. */
    List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (rows.values().stream()
                .anyMatch(row -> row.first.isPadded() && row.first.family() == KernelWork.Family.CONVOLUTION)) {
            notes.add(Note.of(WarningCode.FLOPS_ASSUMED, "kernels.padded"));
        }
        if (rows.values().stream().anyMatch(row -> row.first.precision() == KernelWork.Precision.ASSUMED_HF32)) {
            notes.add(Note.of(WarningCode.FLOPS_ASSUMED, "kernels.hf32"));
        }
        return notes;
    }
}
