package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.Shortfalls;
import dev.ridgeline.fusion.Baseline;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.LimitedSolver;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.Units;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What can be said of buckets whose gradients are not known: how much a split could hide at most, and what merging would do. */
final class FusedOnly {
    private FusedOnly() {}

    static String explain(Evidence evidence, @Nullable CostFit fit) {
        int buckets = evidence.layout.buckets();
        long tailNs = evidence.typicalWorst(Observation::tailNs);
        long roomNs = evidence.typicalWorst(rank -> rank.backward() == null
                ? Long.MAX_VALUE / 2
                : Math.max(0, rank.backward().durationNs() - rank.hiddenNs()));
        return "Only %s visible, not the size of each gradient, so no finer split can be judged. No split could hide more than %s. %s %s"
                .formatted(
                        buckets == 1 ? "one fused collective is" : buckets + " fused collectives are",
                        roomNs < tailNs
                                ? "%s of the %s tail, since backward has no more room"
                                        .formatted(Units.duration(roomNs), Units.duration(tailNs))
                                : "the tail of " + Units.duration(tailNs),
                        merging(evidence, fit),
                        Shortfalls.howToRecordSizes(!evidence.layout.bucketOf().isEmpty()));
    }

    private static String merging(Evidence evidence, @Nullable CostFit fit) {
        int count = evidence.layout.buckets();
        if (count == 1) {
            return "There is nothing to merge.";
        }
        if (fit == null || evidence.layout.payloads().isEmpty()) {
            return "Merging them could save no more than %s: %s at an assumed %s each."
                    .formatted(
                            Units.duration((count - 1) * CostFit.ASSUMED_ALPHA_NS),
                            Units.count(count - 1, "start-up"),
                            Units.duration(CostFit.ASSUMED_ALPHA_NS));
        }
        long[] readyNs = new long[count];
        for (int index = 0; index < count; index++) {
            int bucket = index;
            readyNs[index] = Math.max(
                    index == 0 ? 0 : readyNs[index - 1],
                    evidence.typicalWorst(rank -> readyNs(rank, bucket) - readyNs(rank, 0)));
        }
        Gradients buckets = new Gradients(
                evidence.layout.payloads().stream().mapToLong(Long::longValue).toArray(), readyNs);
        Schedule merged =
                LimitedSolver.optimal(buckets, fit.cost(), Limits.NONE).orElseThrow();
        long gainNs = Schedule.replay(buckets, fit.cost(), Baseline.NO_FUSION.ends(buckets, fit.cost()))
                        .finishNs()
                - merged.finishNs();
        if (gainNs <= 0) {
            return "Merging any of them would gain nothing.";
        }
        String groups = IntStream.range(0, merged.ends().size())
                .filter(group -> merged.firstOf(group) < merged.ends().get(group))
                .limit(8)
                .mapToObj(group -> merged.firstOf(group) + "-" + merged.ends().get(group))
                .collect(Collectors.joining(", "));
        return "Merging them into %d (buckets %s) is predicted to gain %s."
                .formatted(merged.ends().size(), groups, Units.duration(gainNs));
    }

    /** A start is later than the ready time if the channel was busy, so it only stands in. */
    private static long readyNs(Observation rank, int bucket) {
        return requireNonNullElse(
                rank.buckets().get(bucket).readyNs(), rank.buckets().get(bucket).startNs());
    }
}
