package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.StepRow;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says in which collectives the waiting is, and for whom. */
final class Waiting {
    private static final int NAMED_BUCKETS = 3;

    /** A bucket is named if it waits at least this fraction of what the worst one does. */
    private static final int WORTH_NAMING = 20;

    private record Wait(int bucket, long ns) {}

    private Waiting() {}

    /** The rest of a sentence, and one on the culprit. */
    static String describe(Evidence evidence, Cost cost, boolean ranksLeftOut) {
        List<Wait> waits = IntStream.range(0, evidence.layout.buckets())
                .mapToObj(bucket -> new Wait(
                        bucket,
                        evidence.typicalWorst(rank -> waitingNs(rank.buckets().get(bucket), cost))))
                .filter(wait -> wait.ns() > 0)
                .sorted(Comparator.comparingLong(Wait::ns).reversed())
                .toList();
        if (waits.isEmpty()) {
            return ".";
        }
        return waits.stream()
                        .filter(wait -> wait.ns() >= waits.get(0).ns() / WORTH_NAMING)
                        .limit(NAMED_BUCKETS)
                        .map(wait -> "bucket %d (%s) waits %s"
                                .formatted(
                                        wait.bucket(),
                                        evidence.first()
                                                .buckets()
                                                .get(wait.bucket())
                                                .shortName(),
                                        Units.duration(wait.ns())))
                        .collect(Collectors.joining(", ", ". Counting what backward hides too, ", ". "))
                + culprit(evidence, waits.get(0), cost, ranksLeftOut);
    }

    static long waitingNs(Bucket bucket, Cost cost) {
        Long transitNs = bucket.transitNs();
        return bucket.durationNs()
                - (transitNs != null
                        ? cost.alphaNs() + transitNs
                        : Math.round(cost.of(requireNonNullElse(bucket.bytes(), 0L))));
    }

    /** The rank that comes last waits least. If even that one waits, it is not the last. */
    private static String culprit(Evidence evidence, Wait worst, Cost cost, boolean ranksLeftOut) {
        ToLongFunction<StepRow<Observation>> waitOf =
                rank -> waitingNs(rank.figures().buckets().get(worst.bucket()), cost);
        List<StepRow<Observation>> last = evidence.steps.stream()
                .map(ranks -> Collections.min(ranks, Comparator.comparingLong(waitOf)))
                .toList();
        if (2 * Statistics.median(last.stream().mapToLong(waitOf)) > worst.ns()) {
            return ranksLeftOut
                    ? "Every chosen rank waits, so the late one is most likely among the others."
                    : "Every captured rank waits, so the late one is most likely among those not captured.";
        }
        return last.stream()
                .filter(rank -> rank.rank() != null)
                .collect(
                        Collectors.groupingBy(rank -> requireNonNull(rank.rank()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> "Rank %d comes last%s."
                        .formatted(
                                most.getKey(),
                                last.size() == 1 ? "" : " in %d of %d steps".formatted(most.getValue(), last.size())))
                .orElse("One of the captures comes last.");
    }
}
