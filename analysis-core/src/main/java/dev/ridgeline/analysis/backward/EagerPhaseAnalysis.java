package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The phases of an eager step. A kernel takes its phase from the host ops around the one that issued it. */
public final class EagerPhaseAnalysis implements PhaseAnalysis {
    private final StepMarks step;
    private final boolean keepPieces;
    private final GradientCollectiveFilter choice;
    private final IntervalUnion forward = new IntervalUnion();
    private final IntervalUnion backward = new IntervalUnion();
    private final IntervalUnion optimizer = new IntervalUnion();
    private final IntervalUnion copyBack = new IntervalUnion();
    private final PhaseSpanBuilder passes = new PhaseSpanBuilder();
    private final GradientReadyTimes readiness = new GradientReadyTimes();
    private GradientOverlap traffic = new GradientOverlap(List.of(), false);

    public EagerPhaseAnalysis(StepMarks step, IntFunction<CommunicationGroup.Use> useOfGroup, boolean keepPieces) {
        this.choice = new GradientCollectiveFilter(step, useOfGroup);
        this.step = step;
        this.keepPieces = keepPieces;
    }

    @Override
    public void prescan(TaskCursor task) {
        choice.prescan(task);
    }

    @Override
    public void endPrescan() {
        traffic = new GradientOverlap(choice.gradientTransfers(), keepPieces);
        step.gradients.forEach(gradient -> readiness.addQuery(gradient.lane(), gradient.endNs()));
        traffic.transfers.forEach(transfer -> readiness.addQuery(transfer.issueLane(), transfer.issueNs()));
        readiness.endQueries();
    }

    @Override
    public void add(TaskCursor task) {
        if (task.isKernel() && task.isUnder(SliceMeaning.COPY_BACK)) {
            copyBack.add(task.startNs(), task.endNs());
        }
        PhaseSpan.Phase phase = phaseOf(task);
        if (phase == null) {
            return;
        }
        long issueNs = task.issueNs();
        long startNs = task.startNs();
        long endNs = task.endNs();
        if (phase == PhaseSpan.Phase.BACKWARD) {
            traffic.addBackward(backward.add(startNs, endNs), endNs);
            readiness.addKernel(task.getInt(Tasks.ISSUE_LANE), issueNs, startNs, endNs);
        } else {
            (phase == PhaseSpan.Phase.FORWARD ? forward : optimizer).add(startNs, endNs);
        }
        passes.add(phase, startNs, endNs, issueNs);
    }

    @Override
    public PhaseSpan.@Nullable Phase phaseOf(TaskCursor task) {
        long issueNs = task.issueNs();
        if (!task.isKernel() || issueNs == Missing.VALUE) {
            return null;
        }
        if (task.isUnder(SliceMeaning.BACKWARD_NODE)) {
            return PhaseSpan.Phase.BACKWARD;
        }
        if (task.isUnder(SliceMeaning.OPTIMIZER)) {
            return PhaseSpan.Phase.OPTIMIZER;
        }
        boolean isForward = step.firstBackwardNodeNs == Missing.VALUE
                ? task.isUnder(SliceMeaning.FORWARD_CALL)
                : issueNs < step.lastBackwardNodeNs;
        return isForward && !task.isUnder(SliceMeaning.ZERO_GRAD) && !task.isUnder(SliceMeaning.COPY_BACK)
                ? PhaseSpan.Phase.FORWARD
                : null;
    }

    @Override
    public Result finish(Output output) {
        if (step.firstBackwardNodeNs == Missing.VALUE) {
            return Result.NONE;
        }
        readiness.endKernels();
        List<Gradient> gradients = gradients(output.shiftNs());
        int[] members = new int[traffic.transfers.size()];
        gradients.stream().map(Gradient::bucket).filter(Objects::nonNull).forEach(bucket -> members[bucket]++);
        List<Bucket> buckets = new ArrayList<>();
        for (GradientTransfer transfer : traffic.transfers) {
            buckets.add(traffic.bucket(
                    buckets.size(),
                    gradients.isEmpty() ? null : members[buckets.size()],
                    readiness.doneBy(transfer.issueLane(), transfer.issueNs()),
                    true,
                    output));
        }
        return new Result(
                figures(gradients),
                passes.passes(output.shiftNs()),
                gradients,
                buckets,
                new BucketOverheads(pauseNs(gradients), copyBack.lengthNs()),
                choice.origin);
    }

    private long pauseNs(List<Gradient> gradients) {
        long[] atBuckets = traffic.transfers.stream()
                .flatMapToLong(transfer -> readiness.pauseAt(transfer.issueLane(), transfer.issueNs()))
                .toArray();
        long[] elsewhere = IntStream.range(1, gradients.size())
                .filter(next -> Objects.equals(
                        gradients.get(next - 1).bucket(), gradients.get(next).bucket()))
                .mapToObj(next -> step.gradients.get(next - 1))
                .flatMapToLong(op -> readiness.pauseAt(op.lane(), op.endNs()))
                .toArray();
        return atBuckets.length == 0
                ? 0
                : Math.max(
                        0,
                        Statistics.median(LongStream.of(atBuckets))
                                - (elsewhere.length == 0 ? 0 : Statistics.median(LongStream.of(elsewhere))));
    }

    private BackwardFigures figures(List<Gradient> gradients) {
        return new BackwardFigures(
                forward.isEmpty() || backward.isEmpty() ? null : backward.lastNs() - forward.firstNs(),
                null,
                forward.spanNs(),
                forward.busyNs(),
                backward.spanNs(),
                backward.busyNs(),
                optimizer.busyNs(),
                step.gradients.isEmpty() ? null : step.gradients.size(),
                Gradient.totalBytes(gradients),
                traffic.unionNs(),
                traffic.hiddenNs(),
                backward.isEmpty() ? null : traffic.tailNs(backward.lastNs()),
                traffic.payloads());
    }

    private List<Gradient> gradients(long shiftNs) {
        BucketAssignment members = new BucketAssignment(step.gradients, traffic.transfers, passes);
        List<Gradient> gradients = new ArrayList<>();
        for (StepMarks.GradientOp op : step.gradients) {
            int index = gradients.size();
            long readyNs = readiness.doneBy(op.lane(), op.endNs());
            boolean timed = readyNs != Missing.VALUE;
            gradients.add(new Gradient(
                    index,
                    Missing.toNull(members.bytesOf(index)),
                    members.typeOf(index).label(),
                    timed ? readyNs + shiftNs : null,
                    timed ? Math.max(0, readyNs - passes.backwardStartNs(members.passOf(index))) : null,
                    members.passOf(index),
                    members.bucketOf(index)));
        }
        return gradients;
    }
}
