package dev.ridgeline.analysis;

import dev.ridgeline.model.Collective;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The phases of an eager step. A kernel takes its phase from the host ops around the one that issued it. */
final class EagerPhases implements Phases {
    private final Step step;
    private final boolean keepPieces;
    private final List<Transfer> underBackward = new ArrayList<>();
    private final List<Transfer> beforeOptimizer = new ArrayList<>();
    private final Coverage forward = new Coverage();
    private final Coverage backward = new Coverage();
    private final Coverage optimizer = new Coverage();
    private final PassLog passes = new PassLog();
    private final Readiness readiness = new Readiness();
    private GradientTraffic traffic = new GradientTraffic(List.of(), false);

    EagerPhases(Step step, boolean keepPieces) {
        this.step = step;
        this.keepPieces = keepPieces;
    }

    @Override
    public void survey(TaskCursor task) {
        if (task.isKernel() || !Collective.of(task.getInt(Tasks.COLLECTIVE)).canCarryGradients()) {
            return;
        }
        long issueNs = task.get(Tasks.ISSUE_NS);
        if (task.isUnder(Meaning.BACKWARD_NODE)) {
            underBackward.add(Transfer.of(task));
        } else if (step.firstBackwardNodeNs != Unknown.VALUE
                && issueNs >= step.firstBackwardNodeNs
                && issueNs < step.optimizerNs) {
            beforeOptimizer.add(Transfer.of(task));
        }
    }

    @Override
    public void endSurvey() {
        // Some frameworks reduce only once backward has ended.
        traffic = new GradientTraffic(underBackward.isEmpty() ? beforeOptimizer : underBackward, keepPieces);
        step.gradients.forEach(gradient -> readiness.ask(gradient.lane(), gradient.endNs()));
        traffic.transfers().forEach(transfer -> readiness.ask(transfer.issueLane(), transfer.issueNs()));
        readiness.endAsking();
    }

    @Override
    public void add(TaskCursor task) {
        long issueNs = task.get(Tasks.ISSUE_NS);
        if (!task.isKernel() || issueNs == Unknown.VALUE) {
            return;
        }
        long startNs = task.startNs();
        long endNs = task.endNs();
        if (task.isUnder(Meaning.BACKWARD_NODE)) {
            traffic.addBackward(backward.add(startNs, endNs), endNs);
            readiness.addKernel(task.getInt(Tasks.ISSUE_LANE), issueNs, endNs);
            passes.add(Pass.Phase.BACKWARD, startNs, endNs, issueNs);
        } else if (task.isUnder(Meaning.OPTIMIZER)) {
            optimizer.add(startNs, endNs);
            passes.add(Pass.Phase.OPTIMIZER, startNs, endNs, issueNs);
        } else if (issueNs < step.lastBackwardNodeNs
                && !task.isUnder(Meaning.ZERO_GRAD)
                && !task.isUnder(Meaning.COPY_BACK)) {
            forward.add(startNs, endNs);
            passes.add(Pass.Phase.FORWARD, startNs, endNs, issueNs);
        }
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
        return new Result(figures(), passes.passes(output.shiftNs()), gradients, buckets);
    }

    private BackwardFigures figures() {
        boolean sized = !step.gradients.isEmpty()
                && step.gradients.stream().allMatch(gradient -> gradient.bytes() != Unknown.VALUE);
        return new BackwardFigures(
                forward.isEmpty() || backward.isEmpty() ? null : backward.lastNs() - forward.firstNs(),
                null,
                forward.spanNs(),
                forward.busyNs(),
                backward.spanNs(),
                backward.busyNs(),
                optimizer.busyNs(),
                step.gradients.isEmpty() ? null : step.gradients.size(),
                sized
                        ? step.gradients.stream()
                                .mapToLong(Step.GradientOp::bytes)
                                .sum()
                        : null,
                traffic.unionNs(),
                traffic.hiddenNs(),
                backward.isEmpty() ? null : traffic.tailNs(backward.lastNs()),
                traffic.payloads());
    }

    private List<Gradient> gradients(long shiftNs) {
        List<Transfer> transfers = traffic.transfers();
        int[] byIssue = IntStream.range(0, transfers.size()).toArray();
        IntArrays.mergeSort(
                byIssue,
                (left, right) -> Long.compare(
                        transfers.get(left).issueNs(), transfers.get(right).issueNs()));
        List<Gradient> gradients = new ArrayList<>();
        int pass = 0;
        int next = 0;
        for (Step.GradientOp op : step.gradients) {
            pass = passes.backwardPassAt(op.endNs(), pass);
            while (next < byIssue.length && transfers.get(byIssue[next]).issueNs() < op.startNs()) {
                next++;
            }
            // Under accumulation, what an earlier pass produced is only added to, and is not sent itself.
            boolean sent = next < byIssue.length
                    && passes.backwardPassAt(transfers.get(byIssue[next]).issueNs(), pass) == pass;
            long readyNs = readiness.doneBy(op.lane(), op.endNs());
            boolean timed = readyNs != Unknown.VALUE;
            gradients.add(new Gradient(
                    gradients.size(),
                    Unknown.toNull(op.bytes()),
                    op.dataType().label(),
                    timed ? readyNs + shiftNs : null,
                    timed ? Math.max(0, readyNs - passes.backwardStartNs(pass)) : null,
                    pass,
                    sent ? byIssue[next] : null));
        }
        return gradients;
    }
}
