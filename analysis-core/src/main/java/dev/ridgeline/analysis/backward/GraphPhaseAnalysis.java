package dev.ridgeline.analysis.backward;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan.Phase;
import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.GradientMarker;
import dev.ridgeline.analysis.steps.GradientMarkerReader;
import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The phases of a compiled graph's iteration. The device stamps where forward starts and backward ends; where backward
 * starts is told from the kernels' scope.
 */
public final class GraphPhaseAnalysis implements PhaseAnalysis {
    private final StepMarks step;
    private final boolean keepPieces;
    private final List<GradientTransfer> transfers;
    private final @Nullable GradientMarkerReader markers;
    private final List<GradientTransfer> afterMarkers = new ArrayList<>();
    private final IntervalUnion tasks = new IntervalUnion();
    private final IntervalUnion forward = new IntervalUnion();
    private final IntervalUnion backward = new IntervalUnion();
    private final IntervalUnion optimizer = new IntervalUnion();

    /** A graph can run a few optimizer kernels, wait for its gradients, and only then run the rest. */
    private final ObjectArrayList<IntervalUnion> optimizerStretches = new ObjectArrayList<>();

    private long backwardStartNs = Missing.VALUE;
    private GradientOverlap traffic = new GradientOverlap(List.of(), false);

    /** @param markers null unless this is a tuning run */
    public GraphPhaseAnalysis(StepMarks step, @Nullable GradientMarkerReader markers, boolean keepPieces) {
        this.markers = markers;
        this.step = step;
        this.keepPieces = keepPieces;
        this.transfers = new ArrayList<>(step.reductions);
    }

    @Override
    public void prescan(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        tasks.add(task.startNs(), task.endNs());
        if (task.meaning() == SliceMeaning.GRADIENT_REDUCE) {
            transfers.add(GradientTransfer.of(task));
        } else if (task.meaning() == SliceMeaning.GRADIENT_MARKER && markers != null) {
            step.gradientMarkers.add(markers.at(task));
        } else if (!step.gradientMarkers.isEmpty() && task.canCarryGradients()) {
            afterMarkers.add(GradientTransfer.of(task));
        } else if (task.meaning() == SliceMeaning.BACKWARD_KERNEL
                && backwardStartNs == Missing.VALUE
                && (passes == null || passes.contains(task.startNs()))) {
            backwardStartNs = task.startNs();
        }
    }

    @Override
    public void endPrescan() {
        if (!step.gradientMarkers.isEmpty()) {
            completeFromMarkers();
        }
        transfers.sort(Comparator.comparingLong(GradientTransfer::startNs));
        traffic = new GradientOverlap(transfers, keepPieces);
    }

    @Override
    public void add(TaskCursor task) {
        Phase phase = phaseOf(task);
        if (phase == Phase.OPTIMIZER) {
            if (optimizer.isEmpty() || endsATransfer(optimizer.lastNs(), task.startNs())) {
                optimizerStretches.add(new IntervalUnion());
            }
            optimizerStretches.top().add(task.startNs(), task.endNs());
            optimizer.add(task.startNs(), task.endNs());
        } else if (phase == Phase.FORWARD) {
            forward.add(task.startNs(), task.endNs());
        } else if (phase == Phase.BACKWARD) {
            traffic.addBackward(backward.add(task.startNs(), task.endNs()), task.endNs());
        }
    }

    /** Going by time keeps auxiliary kernels with the pass that they serve. */
    @Override
    public @Nullable Phase phaseOf(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        if (!task.isKernel() || !step.kernelsAreWhole) {
            return null;
        }
        if (task.meaning() == SliceMeaning.OPTIMIZER) {
            return Phase.OPTIMIZER;
        }
        if (backwardStartNs == Missing.VALUE || passes == null || !passes.contains(task.startNs())) {
            return null;
        }
        return task.startNs() < backwardStartNs ? Phase.FORWARD : Phase.BACKWARD;
    }

    @Override
    public Result finish(Output output) {
        TimeSpan passes = step.forwardAndBackward;
        if (passes == null) {
            return Result.NONE;
        }
        boolean split = !backward.isEmpty();
        List<Gradient> gradients = gradients(output.shiftNs());
        List<Bucket> buckets = IntStream.range(0, transfers.size())
                .mapToObj(index -> traffic.bucket(
                        index,
                        gradients.isEmpty()
                                ? null
                                : (int) gradients.stream()
                                        .filter(gradient -> Objects.equals(gradient.bucket(), index))
                                        .count(),
                        Missing.VALUE,
                        split || transfers.get(index).startNs() >= passes.endNs(),
                        output))
                .toList();
        BackwardFigures figures = new BackwardFigures(
                passes.durationNs(),
                (step.marker != null && markers == null
                                ? step.marker.endNs()
                                : Math.max(tasks.lastNs(), passes.endNs()))
                        - passes.endNs(),
                split ? backwardStartNs - passes.startNs() : null,
                forward.busyNs(),
                split ? passes.endNs() - backwardStartNs : null,
                backward.busyNs(),
                optimizer.busyNs(),
                gradients.isEmpty() ? null : gradients.size(),
                Gradient.totalBytes(gradients),
                traffic.unionNs(),
                buckets.stream().allMatch(bucket -> bucket.hiddenNs() != null) ? traffic.hiddenNs() : null,
                traffic.tailNs(passes.endNs()),
                traffic.payloads());
        return new Result(
                figures,
                split ? passes(passes, output.shiftNs()) : List.of(),
                gradients,
                buckets,
                BucketOverheads.NONE,
                BucketOrigin.PLAIN);
    }

    /** Without the device's stamps, backward ends with the last marker; without its kernels' names, it starts with the first. */
    private void completeFromMarkers() {
        List<GradientMarker> own = step.gradientMarkers;
        TimeSpan passes = requireNonNullElse(
                step.forwardAndBackward,
                new TimeSpan(tasks.firstNs(), own.get(own.size() - 1).endNs()));
        step.forwardAndBackward = passes;
        long firstNs = backwardStartNs == Missing.VALUE
                ? own.get(0).startNs()
                : Math.min(backwardStartNs, own.get(0).startNs());
        backwardStartNs = passes.contains(firstNs) ? firstNs : Missing.VALUE;
        if (transfers.isEmpty()) {
            transfers.addAll(afterMarkers);
        }
    }

    /** Each goes with the first reduction that starts after its marker does. */
    private List<Gradient> gradients(long shiftNs) {
        List<Gradient> gradients = new ArrayList<>();
        int bucket = 0;
        for (GradientMarker marker : step.gradientMarkers) {
            while (bucket < transfers.size() - 1 && transfers.get(bucket).startNs() < marker.startNs()) {
                bucket++;
            }
            GradientSummary.Row row = marker.row();
            gradients.add(new Gradient(
                    gradients.size(),
                    row == null ? null : row.bytes(),
                    row == null ? null : row.type().label(),
                    marker.startNs() + shiftNs,
                    backwardStartNs == Missing.VALUE ? null : marker.startNs() - backwardStartNs,
                    0,
                    transfers.isEmpty() ? null : bucket));
        }
        return gradients;
    }

    private List<PhaseSpan> passes(TimeSpan both, long shiftNs) {
        List<PhaseSpan> passes = new ArrayList<>();
        passes.add(new PhaseSpan(
                Phase.FORWARD, new TimeSpan(both.startNs(), backwardStartNs).shifted(shiftNs), forward.busyNs()));
        passes.add(new PhaseSpan(
                Phase.BACKWARD, new TimeSpan(backwardStartNs, both.endNs()).shifted(shiftNs), backward.busyNs()));
        for (IntervalUnion stretch : optimizerStretches) {
            passes.add(new PhaseSpan(
                    Phase.OPTIMIZER,
                    new TimeSpan(stretch.firstNs(), stretch.lastNs()).shifted(shiftNs),
                    stretch.busyNs()));
        }
        return passes;
    }

    private boolean endsATransfer(long afterNs, long byNs) {
        return transfers.stream().anyMatch(transfer -> transfer.endNs() > afterNs && transfer.endNs() <= byNs);
    }
}
