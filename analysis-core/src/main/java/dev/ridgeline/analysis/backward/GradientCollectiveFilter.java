package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Tells an eager step's gradient communication from that of tensor and pipeline parallelism, and from statistics. */
final class GradientCollectiveFilter {
    /** A loss or a flag is smaller than this. So is the odd gradient, which is why size alone never decides. */
    private static final long SCALAR_BYTES = 1_024;

    private record GroupAndSize(int group, long bytes) {}

    private final StepMarks step;
    private final IntFunction<CommunicationGroup.Use> useOf;
    private final Set<GroupAndSize> inForward = new HashSet<>();
    private final List<GradientTransfer> underBackward = new ArrayList<>();
    private final List<GradientTransfer> beforeOptimizer = new ArrayList<>();

    GradientCollectiveFilter(StepMarks step, IntFunction<CommunicationGroup.Use> useOf) {
        this.step = step;
        this.useOf = useOf;
    }

    void prescan(TaskCursor task) {
        if (!task.canCarryGradients()) {
            return;
        }
        GradientTransfer transfer = GradientTransfer.of(task);
        if (task.isUnder(SliceMeaning.BACKWARD_NODE)) {
            underBackward.add(transfer);
        } else if (step.firstBackwardNodeNs != Missing.VALUE && transfer.issueNs() != Missing.VALUE) {
            if (transfer.issueNs() < step.firstBackwardNodeNs) {
                inForward.add(new GroupAndSize(transfer.group(), transfer.bytes()));
            } else if (transfer.issueNs() < step.optimizerNs) {
                beforeOptimizer.add(transfer);
            }
        }
    }

    /** In order of start. */
    List<GradientTransfer> gradientTransfers() {
        List<GradientTransfer> under = underBackward.stream()
                .filter(transfer -> !isOf(transfer, CommunicationGroup.Use.MODEL_PARALLEL)
                        && (isScalar(transfer) || !repeatsForward(transfer)))
                .toList();
        List<GradientTransfer> after = beforeOptimizer.stream()
                .filter(transfer -> !isOf(transfer, CommunicationGroup.Use.MODEL_PARALLEL) && !repeatsForward(transfer))
                .toList();
        List<GradientTransfer> dataParallel = Stream.concat(
                        under.stream(), after.stream().filter(transfer -> !isScalar(transfer)))
                .filter(transfer -> isOf(transfer, CommunicationGroup.Use.DATA_PARALLEL))
                .sorted(Comparator.comparingLong(GradientTransfer::startNs))
                .toList();
        // Some frameworks reduce only once backward has ended.
        return !dataParallel.isEmpty() ? dataParallel : under.isEmpty() ? after : under;
    }

    /** Activations are reduced at one size in both directions, and no gradient exists before the first backward. */
    private boolean repeatsForward(GradientTransfer transfer) {
        return transfer.bytes() != Missing.VALUE
                && inForward.contains(new GroupAndSize(transfer.group(), transfer.bytes()));
    }

    private boolean isOf(GradientTransfer transfer, CommunicationGroup.Use use) {
        return useOf.apply(transfer.group()) == use;
    }

    private static boolean isScalar(GradientTransfer transfer) {
        return transfer.bytes() != Missing.VALUE && transfer.bytes() < SCALAR_BYTES;
    }
}
