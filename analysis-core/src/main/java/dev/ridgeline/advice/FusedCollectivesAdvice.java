package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.fusion.BaselineSplit;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.ConstrainedFusionSolver;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.text.Message;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What can be said of buckets whose gradients are not known: how much a split could hide at most, and what merging would do. */
final class FusedCollectivesAdvice {
    private FusedCollectivesAdvice() {}

    static Message explain(ObservedSteps observed, @Nullable CostFit fit) {
        int buckets = observed.layout.buckets();
        long tailNs = observed.typicalWorst(ObservedStep::tailNs);
        long roomNs = observed.typicalWorst(rank -> rank.backward() == null
                ? Long.MAX_VALUE / 2
                : Math.max(0, rank.backward().durationNs() - rank.hiddenNs()));
        return Message.of(
                "advice.fused_only",
                buckets == 1 ? Message.of("advice.one_fused_is") : Message.of("advice.fused_are", buckets),
                roomNs < tailNs
                        ? Message.of("advice.room", Message.duration(roomNs), Message.duration(tailNs))
                        : Message.of("advice.whole_tail", Message.duration(tailNs)),
                merging(observed, fit),
                MissingDataWarnings.howToRecordSizes(!observed.layout.bucketOf().isEmpty()));
    }

    private static Message merging(ObservedSteps observed, @Nullable CostFit fit) {
        int count = observed.layout.buckets();
        if (count == 1) {
            return Message.of("advice.nothing_to_merge");
        }
        if (fit == null || observed.layout.payloads().isEmpty()) {
            return Message.of(
                    "advice.merge_bound",
                    Message.duration((count - 1) * CostFit.ASSUMED_ALPHA_NS),
                    Message.count(count - 1, "start_up"),
                    Message.duration(CostFit.ASSUMED_ALPHA_NS));
        }
        long[] readyNs = new long[count];
        for (int index = 0; index < count; index++) {
            int bucket = index;
            readyNs[index] = Math.max(
                    index == 0 ? 0 : readyNs[index - 1],
                    observed.typicalWorst(rank -> readyNs(rank, bucket) - readyNs(rank, 0)));
        }
        Gradients buckets = new Gradients(
                observed.layout.payloads().stream().mapToLong(Long::longValue).toArray(), readyNs);
        BucketSchedule merged = ConstrainedFusionSolver.optimal(buckets, fit.cost(), BucketLimits.NONE)
                .orElseThrow();
        long gainNs = BucketSchedule.replay(buckets, fit.cost(), BaselineSplit.NO_FUSION.ends(buckets, fit.cost()))
                        .finishNs()
                - merged.finishNs();
        if (gainNs <= 0) {
            return Message.of("advice.merge_nothing");
        }
        String groups = IntStream.range(0, merged.ends().size())
                .filter(group -> merged.firstOf(group) < merged.ends().get(group))
                .limit(8)
                .mapToObj(group -> merged.firstOf(group) + "-" + merged.ends().get(group))
                .collect(Collectors.joining(", "));
        return Message.of("advice.merge", merged.ends().size(), groups, Message.duration(gainNs));
    }

    /** A start is later than the ready time if the channel was busy, so it only stands in. */
    private static long readyNs(ObservedStep rank, int bucket) {
        return requireNonNullElse(
                rank.buckets().get(bucket).readyNs(), rank.buckets().get(bucket).startNs());
    }
}
