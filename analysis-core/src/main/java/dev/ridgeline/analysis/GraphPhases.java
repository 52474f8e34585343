package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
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
final class GraphPhases implements Phases {
    private final Step step;
    private final boolean keepPieces;
    private final List<Transfer> transfers;
    private final @Nullable GradientMarkers markers;
    private final List<Transfer> afterMarkers = new ArrayList<>();
    private final Coverage tasks = new Coverage();
    private final Coverage forward = new Coverage();
    private final Coverage backward = new Coverage();
    private final Coverage optimizer = new Coverage();

    /** A graph can run a few optimizer kernels, wait for its gradients, and only then run the rest. */
    private final ObjectArrayList<Coverage> optimizerStretches = new ObjectArrayList<>();

    private long backwardStartNs = Unknown.VALUE;
    private GradientTraffic traffic = new GradientTraffic(List.of(), false);

    /** @param markers null unless this is a tuning run */
    GraphPhases(Step step, @Nullable GradientMarkers markers, boolean keepPieces) {
        this.markers = markers;
        this.step = step;
        this.keepPieces = keepPieces;
        this.transfers = new ArrayList<>(step.reductions);
    }

    @Override
    public void survey(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        tasks.add(task.startNs(), task.endNs());
        if (task.meaning() == Meaning.GRADIENT_REDUCE) {
            transfers.add(Transfer.of(task));
        } else if (task.meaning() == Meaning.GRADIENT_MARKER && markers != null) {
            step.gradientMarkers.add(markers.at(task));
        } else if (!step.gradientMarkers.isEmpty() && task.canCarryGradients()) {
            afterMarkers.add(Transfer.of(task));
        } else if (task.meaning() == Meaning.BACKWARD_KERNEL
                && backwardStartNs == Unknown.VALUE
                && (passes == null || passes.contains(task.startNs()))) {
            backwardStartNs = task.startNs();
        }
    }

    @Override
    public void endSurvey() {
        if (!step.gradientMarkers.isEmpty()) {
            completeFromMarkers();
        }
        transfers.sort(Comparator.comparingLong(Transfer::startNs));
        traffic = new GradientTraffic(transfers, keepPieces);
    }

    @Override
    public void add(TaskCursor task) {
        Pass.Phase phase = phaseOf(task);
        if (phase == Pass.Phase.OPTIMIZER) {
            if (optimizer.isEmpty() || endsATransfer(optimizer.lastNs(), task.startNs())) {
                optimizerStretches.add(new Coverage());
            }
            optimizerStretches.top().add(task.startNs(), task.endNs());
            optimizer.add(task.startNs(), task.endNs());
        } else if (phase == Pass.Phase.FORWARD) {
            forward.add(task.startNs(), task.endNs());
        } else if (phase == Pass.Phase.BACKWARD) {
            traffic.addBackward(backward.add(task.startNs(), task.endNs()), task.endNs());
        }
    }

    /** Going by time keeps auxiliary kernels with the pass that they serve. */
    @Override
    public Pass.@Nullable Phase phaseOf(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        if (!task.isKernel() || !step.kernelsAreWhole) {
            return null;
        }
        if (task.meaning() == Meaning.OPTIMIZER) {
            return Pass.Phase.OPTIMIZER;
        }
        if (backwardStartNs == Unknown.VALUE || passes == null || !passes.contains(task.startNs())) {
            return null;
        }
        return task.startNs() < backwardStartNs ? Pass.Phase.FORWARD : Pass.Phase.BACKWARD;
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
                        Unknown.VALUE,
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
        return new Result(figures, split ? passes(passes, output.shiftNs()) : List.of(), gradients, buckets);
    }

    /** Without the device's stamps, backward ends with the last marker; without its kernels' names, it starts with the first. */
    private void completeFromMarkers() {
        List<GradientMarker> own = step.gradientMarkers;
        TimeSpan passes = requireNonNullElse(
                step.forwardAndBackward,
                new TimeSpan(tasks.firstNs(), own.get(own.size() - 1).endNs()));
        step.forwardAndBackward = passes;
        long firstNs = backwardStartNs == Unknown.VALUE
                ? own.get(0).startNs()
                : Math.min(backwardStartNs, own.get(0).startNs());
        backwardStartNs = passes.contains(firstNs) ? firstNs : Unknown.VALUE;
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
                    backwardStartNs == Unknown.VALUE ? null : marker.startNs() - backwardStartNs,
                    0,
                    transfers.isEmpty() ? null : bucket));
        }
        return gradients;
    }

    private List<Pass> passes(TimeSpan both, long shiftNs) {
        List<Pass> passes = new ArrayList<>();
        passes.add(new Pass(
                Pass.Phase.FORWARD, new TimeSpan(both.startNs(), backwardStartNs).shifted(shiftNs), forward.busyNs()));
        passes.add(new Pass(
                Pass.Phase.BACKWARD, new TimeSpan(backwardStartNs, both.endNs()).shifted(shiftNs), backward.busyNs()));
        for (Coverage stretch : optimizerStretches) {
            passes.add(new Pass(
                    Pass.Phase.OPTIMIZER,
                    new TimeSpan(stretch.firstNs(), stretch.lastNs()).shifted(shiftNs),
                    stretch.busyNs()));
        }
        return passes;
    }

    private boolean endsATransfer(long afterNs, long byNs) {
        return transfers.stream().anyMatch(transfer -> transfer.endNs() > afterNs && transfer.endNs() <= byNs);
    }
}
