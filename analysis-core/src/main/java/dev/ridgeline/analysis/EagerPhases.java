package dev.ridgeline.analysis;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The phases of an eager step. A kernel takes its phase from the host ops around the one that issued it. */
final class EagerPhases implements Phases {
    private final Step step;
    private final boolean keepPieces;
    private final TrafficChoice choice;
    private final Coverage forward = new Coverage();
    private final Coverage backward = new Coverage();
    private final Coverage optimizer = new Coverage();
    private final PassLog passes = new PassLog();
    private final Readiness readiness = new Readiness();
    private GradientTraffic traffic = new GradientTraffic(List.of(), false);

    EagerPhases(Step step, IntFunction<CommunicationGroup.Use> useOfGroup, boolean keepPieces) {
        this.choice = new TrafficChoice(step, useOfGroup);
        this.step = step;
        this.keepPieces = keepPieces;
    }

    @Override
    public void survey(TaskCursor task) {
        choice.survey(task);
    }

    @Override
    public void endSurvey() {
        traffic = new GradientTraffic(choice.gradientTransfers(), keepPieces);
        step.gradients.forEach(gradient -> readiness.ask(gradient.lane(), gradient.endNs()));
        traffic.transfers().forEach(transfer -> readiness.ask(transfer.issueLane(), transfer.issueNs()));
        readiness.endAsking();
    }

    @Override
    public void add(TaskCursor task) {
        Pass.Phase phase = phaseOf(task);
        if (phase == null) {
            return;
        }
        long issueNs = task.get(Tasks.ISSUE_NS);
        long startNs = task.startNs();
        long endNs = task.endNs();
        if (phase == Pass.Phase.BACKWARD) {
            traffic.addBackward(backward.add(startNs, endNs), endNs);
            readiness.addKernel(task.getInt(Tasks.ISSUE_LANE), issueNs, endNs);
        } else {
            (phase == Pass.Phase.FORWARD ? forward : optimizer).add(startNs, endNs);
        }
        passes.add(phase, startNs, endNs, issueNs);
    }

    @Override
    public Pass.@Nullable Phase phaseOf(TaskCursor task) {
        long issueNs = task.get(Tasks.ISSUE_NS);
        if (!task.isKernel() || issueNs == Unknown.VALUE) {
            return null;
        }
        if (task.isUnder(Meaning.BACKWARD_NODE)) {
            return Pass.Phase.BACKWARD;
        }
        if (task.isUnder(Meaning.OPTIMIZER)) {
            return Pass.Phase.OPTIMIZER;
        }
        boolean isForward = step.firstBackwardNodeNs == Unknown.VALUE
                ? task.isUnder(Meaning.FORWARD_CALL)
                : issueNs < step.lastBackwardNodeNs;
        return isForward && !task.isUnder(Meaning.ZERO_GRAD) && !task.isUnder(Meaning.COPY_BACK)
                ? Pass.Phase.FORWARD
                : null;
    }

    @Override
    public Result finish(Output output) {
        if (step.firstBackwardNodeNs == Unknown.VALUE) {
            return Result.NONE;
        }
        readiness.endKernels();
        List<Gradient> gradients = gradients(output.shiftNs());
        int[] members = new int[traffic.transfers().size()];
        gradients.stream().map(Gradient::bucket).filter(Objects::nonNull).forEach(bucket -> members[bucket]++);
        List<Bucket> buckets = new ArrayList<>();
        for (Transfer transfer : traffic.transfers()) {
            buckets.add(traffic.bucket(
                    buckets.size(),
                    gradients.isEmpty() ? null : members[buckets.size()],
                    readiness.doneBy(transfer.issueLane(), transfer.issueNs()),
                    true,
                    output));
        }
        return new Result(figures(gradients), passes.passes(output.shiftNs()), gradients, buckets);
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
        Membership members = new Membership(step.gradients, traffic.transfers(), passes);
        List<Gradient> gradients = new ArrayList<>();
        for (Step.GradientOp op : step.gradients) {
            int index = gradients.size();
            long readyNs = readiness.doneBy(op.lane(), op.endNs());
            boolean timed = readyNs != Unknown.VALUE;
            gradients.add(new Gradient(
                    index,
                    Unknown.toNull(members.bytesOf(index)),
                    members.typeOf(index).label(),
                    timed ? readyNs + shiftNs : null,
                    timed ? Math.max(0, readyNs - passes.backwardStartNs(members.passOf(index))) : null,
                    members.passOf(index),
                    members.bucketOf(index)));
        }
        return gradients;
    }
}
