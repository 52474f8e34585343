package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Finds the collectives whose payloads add up to a step's gradients exactly. It counts elements, since a bucket may be sent in another type. */
final class PayloadMatch {
    /** What is left over is statistics if it is less than the gradients divided by this. */
    private static final int STATISTICS_DIVISOR = 10;

    private static final int MOST_SHARDS = 1_024;

    private PayloadMatch() {}

    /**
     * None if sizes are missing, or do not add up.
     *
     * @param candidates in order of issue
     * @param mayAccumulate whether the last of several like passes is enough
     */
    static List<GradientTransfer> addingUp(
            List<StepMarks.GradientOp> gradients, List<GradientTransfer> candidates, boolean mayAccumulate) {
        long[] sizes = gradients.stream()
                .mapToLong(gradient -> elementsOf(gradient.bytes(), gradient.dataType()))
                .toArray();
        if (sizes.length == 0
                || LongStream.concat(LongStream.of(sizes), candidates.stream().mapToLong(PayloadMatch::elementsOf))
                        .anyMatch(size -> size == Missing.VALUE)) {
            return List.of();
        }
        List<GradientTransfer> matched = inReadyOrder(gradients, sizes, candidates, mayAccumulate);
        matched = matched.isEmpty() ? largestFirst(LongStream.of(sizes).sum(), candidates) : matched;
        return matched.isEmpty() ? matched : Lists.concat(matched, secondStage(matched, candidates));
    }

    /** Goes from the back, since under accumulation only the last pass is sent. */
    private static List<GradientTransfer> inReadyOrder(
            List<StepMarks.GradientOp> gradients,
            long[] sizes,
            List<GradientTransfer> candidates,
            boolean mayAccumulate) {
        long[] before = new long[sizes.length + 1];
        for (int index = 0; index < sizes.length; index++) {
            before[index + 1] = before[index] + sizes[index];
        }
        List<GradientTransfer> matched = new ArrayList<>();
        int unsent = sizes.length;
        long passedOver = 0;
        for (int at = candidates.size() - 1; at >= 0; at--) {
            GradientTransfer candidate = candidates.get(at);
            int first = Arrays.binarySearch(before, 0, unsent, before[unsent] - elementsOf(candidate));
            if (first >= 0 && gradients.get(unsent - 1).startNs() <= candidate.issueNs()) {
                matched.add(candidate);
                unsent = first;
            } else {
                passedOver += elementsOf(candidate);
            }
        }
        int sent = sizes.length - unsent;
        boolean isLastPass = mayAccumulate
                && sent > 0
                && sizes.length % sent == 0
                && Arrays.equals(sizes, 0, unsent, sizes, sent, sizes.length)
                && STATISTICS_DIVISOR * passedOver < before[sizes.length] - before[unsent];
        return unsent == 0 || isLastPass ? matched : List.of();
    }

    /** For buckets that fill in another order. */
    private static List<GradientTransfer> largestFirst(long total, List<GradientTransfer> candidates) {
        List<GradientTransfer> bySize = candidates.stream()
                .sorted(Comparator.comparingLong(each -> -elementsOf(each)))
                .toList();
        long sum = 0;
        int count = 0;
        while (count < bySize.size() && sum < total) {
            sum += elementsOf(bySize.get(count++));
        }
        long rest =
                bySize.stream().skip(count).mapToLong(PayloadMatch::elementsOf).sum();
        return sum == total && STATISTICS_DIVISOR * rest < total ? bySize.subList(0, count) : List.of();
    }

    /** Hybrid sharding reduces each bucket's shard once more, in another group. */
    private static List<GradientTransfer> secondStage(
            List<GradientTransfer> matched, List<GradientTransfer> candidates) {
        long total = matched.stream().mapToLong(PayloadMatch::elementsOf).sum();
        Set<Integer> groups = matched.stream().map(GradientTransfer::group).collect(Collectors.toSet());
        return Lists.groupBy(
                        candidates.stream()
                                .filter(each -> !groups.contains(each.group()) && elementsOf(each) > 1)
                                .toList(),
                        GradientTransfer::group)
                .values()
                .stream()
                .filter(others -> others.size() == matched.size()
                        && isShardOf(
                                total,
                                others.stream()
                                        .mapToLong(PayloadMatch::elementsOf)
                                        .sum()))
                .findFirst()
                .orElse(List.of());
    }

    private static boolean isShardOf(long total, long part) {
        return total % part == 0 && total / part <= MOST_SHARDS;
    }

    private static long elementsOf(GradientTransfer transfer) {
        return elementsOf(transfer.bytes(), transfer.dataType());
    }

    private static long elementsOf(long bytes, DataType type) {
        return bytes == Missing.VALUE || type == DataType.UNKNOWN ? Missing.VALUE : bytes / type.bytesOf(1);
    }
}
