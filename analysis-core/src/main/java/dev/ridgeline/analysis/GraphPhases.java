package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The phases of a compiled graph's iteration. The device stamps where forward starts and backward ends; where backward
 * starts is told from the kernels' scope.
 */
final class GraphPhases implements Phases {
    private final Step step;
    private final boolean keepPieces;
    private final List<Transfer> transfers;
    private final Coverage forward = new Coverage();
    private final Coverage backward = new Coverage();
    private final Coverage optimizer = new Coverage();

    /** A graph can run a few optimizer kernels, wait for its gradients, and only then run the rest. */
    private final ObjectArrayList<Coverage> optimizerStretches = new ObjectArrayList<>();

    private long backwardStartNs = Unknown.VALUE;
    private GradientTraffic traffic = new GradientTraffic(List.of(), false);

    GraphPhases(Step step, boolean keepPieces) {
        this.step = step;
        this.keepPieces = keepPieces;
        this.transfers = new ArrayList<>(step.reductions);
    }

    @Override
    public void survey(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        if (task.meaning() == Meaning.GRADIENT_REDUCE) {
            transfers.add(Transfer.of(task));
        } else if (task.meaning() == Meaning.BACKWARD_KERNEL
                && backwardStartNs == Unknown.VALUE
                && passes != null
                && passes.contains(task.startNs())) {
            backwardStartNs = task.startNs();
        }
    }

    @Override
    public void endSurvey() {
        transfers.sort(Comparator.comparingLong(Transfer::startNs));
        traffic = new GradientTraffic(transfers, keepPieces);
    }

    /** Going by time keeps auxiliary kernels with the pass that they serve. */
    @Override
    public void add(TaskCursor task) {
        TimeSpan passes = step.forwardAndBackward;
        if (!task.isKernel() || !step.kernelsAreWhole) {
            return;
        }
        if (task.meaning() == Meaning.OPTIMIZER) {
            if (optimizer.isEmpty() || endsATransfer(optimizer.lastNs(), task.startNs())) {
                optimizerStretches.add(new Coverage());
            }
            optimizerStretches.top().add(task.startNs(), task.endNs());
            optimizer.add(task.startNs(), task.endNs());
        } else if (backwardStartNs != Unknown.VALUE && passes != null && passes.contains(task.startNs())) {
            if (task.startNs() < backwardStartNs) {
                forward.add(task.startNs(), task.endNs());
            } else {
                traffic.addBackward(backward.add(task.startNs(), task.endNs()), task.endNs());
            }
        }
    }

    @Override
    public Result finish(Output output) {
        TimeSpan passes = step.forwardAndBackward;
        if (passes == null) {
            return Result.NONE;
        }
        boolean split = !backward.isEmpty();
        List<Bucket> buckets = IntStream.range(0, transfers.size())
                .mapToObj(index -> traffic.bucket(
                        index,
                        null,
                        Unknown.VALUE,
                        split || transfers.get(index).startNs() >= passes.endNs(),
                        output))
                .toList();
        BackwardFigures figures = new BackwardFigures(
                passes.durationNs(),
                requireNonNull(step.marker).endNs() - passes.endNs(),
                split ? backwardStartNs - passes.startNs() : null,
                forward.busyNs(),
                split ? passes.endNs() - backwardStartNs : null,
                backward.busyNs(),
                optimizer.busyNs(),
                null,
                null,
                traffic.unionNs(),
                buckets.stream().allMatch(bucket -> bucket.hiddenNs() != null) ? traffic.hiddenNs() : null,
                traffic.tailNs(passes.endNs()),
                traffic.payloads());
        return new Result(figures, split ? passes(passes, output.shiftNs()) : List.of(), List.of(), buckets);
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
