package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.GradientTransfer;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells an eager step's gradient communication from that of tensor and pipeline parallelism, and from statistics.
 * The group decides first, then the payloads beside the gradients, and where these do not add up, the place in the step.
 */
final class GradientCollectiveFilter {
    /** A loss or a flag is smaller than this. So is the odd gradient, which is why size alone never decides. */
    private static final long SCALAR_BYTES = 1_024;

    private static final Set<DataType> COUNTING_TYPES = EnumSet.of(DataType.BOOL, DataType.INT32, DataType.INT64);

    /** No bucket of several gradients is this small. */
    private static final long FLAG_BYTES = 16;

    private static final Comparator<Candidate> BY_ISSUE = Comparator.comparingLong(each -> each.transfer.issueNs());

    private enum Place {
        UNDER_BACKWARD,
        BEFORE_OPTIMIZER,
        IN_OPTIMIZER
    }

    private record Candidate(GradientTransfer transfer, Place place, boolean scatters) {
        boolean isSized() {
            return transfer.bytes() != Missing.VALUE;
        }

        /** No statistic is scattered, however small. */
        boolean isScalar() {
            return !scatters && isSized() && transfer.bytes() < SCALAR_BYTES;
        }
    }

    private record GroupAndSize(int group, long bytes) {}

    BucketOrigin origin = BucketOrigin.PLAIN;

    private final StepMarks step;
    private final IntFunction<CommunicationGroup.Use> useOf;
    private final Set<GroupAndSize> inForward = new HashSet<>();
    private final List<Candidate> reductions = new ArrayList<>();

    GradientCollectiveFilter(StepMarks step, IntFunction<CommunicationGroup.Use> useOf) {
        this.step = step;
        this.useOf = useOf;
    }

    void prescan(TaskCursor task) {
        if (!task.canCarryGradients()
                || task.isUnder(SliceMeaning.BATCH_STATISTICS)
                || step.firstBackwardNodeNs == Missing.VALUE
                || task.issueNs() == Missing.VALUE) {
            return;
        }
        GradientTransfer transfer = GradientTransfer.of(task);
        boolean sharded = task.isUnder(SliceMeaning.SHARDED_REDUCE);
        origin = sharded ? BucketOrigin.WRAPPED_MODULES : origin;
        if (transfer.issueNs() < step.firstBackwardNodeNs) {
            inForward.add(new GroupAndSize(transfer.group(), transfer.bytes()));
        } else if (!COUNTING_TYPES.contains(transfer.dataType())
                && useOf.apply(transfer.group()) != CommunicationGroup.Use.MODEL_PARALLEL) {
            Place place = task.isUnder(SliceMeaning.BACKWARD_NODE)
                    ? Place.UNDER_BACKWARD
                    : transfer.issueNs() < step.optimizerNs ? Place.BEFORE_OPTIMIZER : Place.IN_OPTIMIZER;
            reductions.add(
                    new Candidate(transfer, place, sharded || task.collective() == CollectiveKind.REDUCE_SCATTER));
        }
    }

    /** In order of start. */
    List<GradientTransfer> gradientTransfers() {
        List<Candidate> candidates = reductions.stream()
                .filter(each -> !repeatsForward(each))
                .sorted(BY_ISSUE)
                .toList();
        if (candidates.stream().anyMatch(each -> isDataParallel(each) && !each.isScalar())) {
            candidates = candidates.stream().filter(this::isDataParallel).toList();
        }
        List<GradientTransfer> exact = addingUp(candidates);
        List<GradientTransfer> chosen = (exact.isEmpty() ? byPlace(candidates) : exact.stream())
                .sorted(Comparator.comparingLong(GradientTransfer::startNs))
                .toList();
        if (origin == BucketOrigin.PLAIN
                && chosen.stream().anyMatch(transfer -> transfer.issueNs() >= step.optimizerNs)) {
            origin = BucketOrigin.OPTIMIZER;
        }
        return chosen;
    }

    /** Other collectives can have a bucket's size by chance, so the likeliest are tried alone first. */
    private List<GradientTransfer> addingUp(List<Candidate> candidates) {
        // A second reduction of the shards may come after backward.
        boolean sharded = candidates.stream().anyMatch(Candidate::scatters);
        List<GradientTransfer> found = match(
                candidates.stream()
                        .filter(each -> sharded || each.place == Place.UNDER_BACKWARD)
                        .toList(),
                false);
        // Forward may reduce a bucket's size too.
        found = found.isEmpty()
                ? match(
                        reductions.stream()
                                .filter(each -> each.place == Place.UNDER_BACKWARD)
                                .sorted(BY_ISSUE)
                                .toList(),
                        false)
                : found;
        return found.isEmpty() ? match(candidates, true) : found;
    }

    private List<GradientTransfer> match(List<Candidate> some, boolean mayAccumulate) {
        return PayloadMatch.addingUp(
                step.gradients, some.stream().map(Candidate::transfer).toList(), mayAccumulate);
    }

    private Stream<GradientTransfer> byPlace(List<Candidate> candidates) {
        long gradientBytes = step.gradients.stream().anyMatch(gradient -> gradient.bytes() == Missing.VALUE)
                ? 0
                : step.gradients.stream().mapToLong(StepMarks.GradientOp::bytes).sum();
        List<Candidate> early = candidates.stream()
                .filter(each -> each.place != Place.IN_OPTIMIZER)
                .toList();
        if (early.size() == step.gradients.size()
                && early.size() > 1
                && early.stream().map(each -> each.transfer.group()).distinct().count() == 1
                && gradientBytes == 0) {
            return early.stream().map(Candidate::transfer);
        }
        Set<Integer> groupsUnderBackward = early.stream()
                .filter(each -> each.place == Place.UNDER_BACKWARD && !each.isScalar())
                .map(each -> each.transfer.group())
                .collect(Collectors.toSet());
        boolean anyUnderBackward = !groupsUnderBackward.isEmpty();
        Predicate<Candidate> followsBuckets =
                each -> groupsUnderBackward.contains(each.transfer.group()) || isDataParallel(each);
        long sentEarly = early.stream()
                .filter(Candidate::isSized)
                .mapToLong(each -> each.transfer.bytes())
                .sum();
        // An all-reduce that comes late may as well be a norm, unless its size is that of gradients which are still
        // unsent.
        Predicate<Candidate> isBucket = each -> !each.isScalar()
                && (each.scatters
                        || switch (each.place) {
                            case UNDER_BACKWARD -> true;
                            case BEFORE_OPTIMIZER ->
                                !anyUnderBackward
                                        || (each.isSized()
                                                && (followsBuckets.test(each) || sentEarly <= gradientBytes));
                            case IN_OPTIMIZER ->
                                each.isSized()
                                        && 100 * each.transfer.bytes() >= gradientBytes
                                        && (gradientBytes == 0 ? sentEarly < SCALAR_BYTES : sentEarly < gradientBytes);
                        });
        boolean noneFound = candidates.stream().noneMatch(isBucket);
        if (origin == BucketOrigin.PLAIN
                && candidates.stream()
                        .anyMatch(each -> isDoubtful(each, gradientBytes > 0, anyUnderBackward, noneFound))) {
            origin = BucketOrigin.UNSURE;
        }
        List<Candidate> buckets = candidates.stream().filter(isBucket).toList();
        return Stream.concat(buckets.stream(), smallGradients(early, buckets, gradientBytes))
                .map(Candidate::transfer);
    }

    /** @param gradientBytes 0 if they are not known */
    private Stream<Candidate> smallGradients(List<Candidate> early, List<Candidate> buckets, long gradientBytes) {
        Stream<Candidate> scalars = early.stream().filter(Candidate::isScalar);
        if (buckets.isEmpty()) {
            return scalars.filter(each -> each.place == Place.UNDER_BACKWARD);
        }
        Set<Integer> groups =
                buckets.stream().map(each -> each.transfer.group()).collect(Collectors.toSet());
        Set<Long> sizes =
                step.gradients.stream().map(StepMarks.GradientOp::bytes).collect(Collectors.toSet());
        boolean allSent = buckets.stream()
                        .filter(Candidate::isSized)
                        .mapToLong(each -> each.transfer.bytes())
                        .sum()
                >= gradientBytes;
        return scalars.filter(each -> groups.contains(each.transfer.group())
                && (gradientBytes == 0
                        ? (each.place == Place.UNDER_BACKWARD && each.transfer.bytes() > FLAG_BYTES)
                        : (!allSent && sizes.contains(each.transfer.bytes()))));
    }

    /** A late all-reduce that no size tells from a statistic. */
    private static boolean isDoubtful(
            Candidate each, boolean gradientsAreSized, boolean anyUnderBackward, boolean noneFound) {
        return !each.isScalar()
                && !each.scatters
                && switch (each.place) {
                    case UNDER_BACKWARD -> false;
                    case BEFORE_OPTIMIZER -> !(each.isSized() && gradientsAreSized) && anyUnderBackward;
                    case IN_OPTIMIZER -> each.isSized() ? !gradientsAreSized : noneFound;
                };
    }

    /** Activations are reduced at one size in both directions, and no gradient exists before the first backward. */
    private boolean repeatsForward(Candidate each) {
        return each.isSized()
                && !(each.isScalar() && each.place == Place.UNDER_BACKWARD)
                && inForward.contains(new GroupAndSize(each.transfer.group(), each.transfer.bytes()));
    }

    private boolean isDataParallel(Candidate each) {
        return useOf.apply(each.transfer.group()) == CommunicationGroup.Use.DATA_PARALLEL;
    }
}
