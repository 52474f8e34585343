package dev.ridgeline.analysis;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.Unknown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Tells an eager step's gradient communication from that of tensor and pipeline parallelism, and from statistics. */
final class TrafficChoice {
    /** A loss or a flag is smaller than this. So is the odd gradient, which is why size alone never decides. */
    private static final long SCALAR_BYTES = 1_024;

    private record Message(int group, long bytes) {}

    private final Step step;
    private final IntFunction<CommunicationGroup.Use> useOf;
    private final Set<Message> inForward = new HashSet<>();
    private final List<Transfer> underBackward = new ArrayList<>();
    private final List<Transfer> beforeOptimizer = new ArrayList<>();

    TrafficChoice(Step step, IntFunction<CommunicationGroup.Use> useOf) {
        this.step = step;
        this.useOf = useOf;
    }

    void survey(TaskCursor task) {
        if (!task.canCarryGradients()) {
            return;
        }
        Transfer transfer = Transfer.of(task);
        if (task.isUnder(Meaning.BACKWARD_NODE)) {
            underBackward.add(transfer);
        } else if (step.firstBackwardNodeNs != Unknown.VALUE && transfer.issueNs() != Unknown.VALUE) {
            if (transfer.issueNs() < step.firstBackwardNodeNs) {
                inForward.add(new Message(transfer.group(), transfer.bytes()));
            } else if (transfer.issueNs() < step.optimizerNs) {
                beforeOptimizer.add(transfer);
            }
        }
    }

    /** In order of start. */
    List<Transfer> gradientTransfers() {
        List<Transfer> under = underBackward.stream()
                .filter(transfer -> !isOf(transfer, CommunicationGroup.Use.MODEL_PARALLEL)
                        && (isScalar(transfer) || !repeatsForward(transfer)))
                .toList();
        List<Transfer> after = beforeOptimizer.stream()
                .filter(transfer -> !isOf(transfer, CommunicationGroup.Use.MODEL_PARALLEL) && !repeatsForward(transfer))
                .toList();
        List<Transfer> dataParallel = Stream.concat(
                        under.stream(), after.stream().filter(transfer -> !isScalar(transfer)))
                .filter(transfer -> isOf(transfer, CommunicationGroup.Use.DATA_PARALLEL))
                .sorted(Comparator.comparingLong(Transfer::startNs))
                .toList();
        // Some frameworks reduce only once backward has ended.
        return !dataParallel.isEmpty() ? dataParallel : under.isEmpty() ? after : under;
    }

    /** Activations are reduced at one size in both directions, and no gradient exists before the first backward. */
    private boolean repeatsForward(Transfer transfer) {
        return transfer.bytes() != Unknown.VALUE && inForward.contains(new Message(transfer.group(), transfer.bytes()));
    }

    private boolean isOf(Transfer transfer, CommunicationGroup.Use use) {
        return useOf.apply(transfer.group()) == use;
    }

    private static boolean isScalar(Transfer transfer) {
        return transfer.bytes() != Unknown.VALUE && transfer.bytes() < SCALAR_BYTES;
    }
}
