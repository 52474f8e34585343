package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says in which collectives the waiting is, and for whom. */
final class WaitingExplanation {
    private static final int NAMED_BUCKETS = 3;

    /** A bucket is named if it waits at least this fraction of what the worst one does. */
    private static final int WORTH_NAMING = 20;

    /** Why the job has ranks that were not observed. */
    enum OtherRanks {
        NONE,
        NOT_CHOSEN,
        NOT_CAPTURED
    }

    private record Wait(int bucket, long ns) {}

    private WaitingExplanation() {}

    /** Which buckets wait, and which rank is late. */
    static Message describe(ObservedSteps observed, CollectiveCost cost, long restNs, OtherRanks others) {
        Message rest = Message.of("advice.rest_is_waiting", Message.duration(restNs));
        List<Wait> waits = IntStream.range(0, observed.layout.buckets())
                .mapToObj(bucket -> new Wait(
                        bucket,
                        observed.typicalWorst(rank -> delayNs(rank.buckets().get(bucket), cost))))
                .filter(wait -> wait.ns() > 0)
                .sorted(Comparator.comparingLong(Wait::ns).reversed())
                .toList();
        // A pipeline stage can wait before its first bucket, and then no bucket shows for whom.
        if (WORTH_NAMING * waits.stream().mapToLong(Wait::ns).sum() <= restNs) {
            return rest;
        }
        List<Message> named = waits.stream()
                .filter(wait -> wait.ns() >= waits.get(0).ns() / WORTH_NAMING)
                .limit(NAMED_BUCKETS)
                .map(wait -> Message.of(
                        "advice.bucket_waits",
                        wait.bucket(),
                        observed.first().buckets().get(wait.bucket()).shortName(),
                        Message.duration(wait.ns())))
                .toList();
        Optional<Message> late = describeLateRank(observed, waits.get(0), cost, others);
        return late.map(who -> Message.sentences(rest, Message.of("advice.waits", named), who))
                .orElse(Message.of(
                        "advice.nobody_late",
                        Message.duration(restNs),
                        waits.get(0).bucket()));
    }

    static long delayNs(Bucket bucket, CollectiveCost cost) {
        Long transitNs = bucket.transitNs();
        return bucket.durationNs()
                - (transitNs != null
                        ? cost.alphaNs() + transitNs
                        : Math.round(cost.of(requireNonNullElse(bucket.bytes(), 0L))));
    }

    /** The rank that comes last waits least. If even that one waits, it is not the last. */
    private static Optional<Message> describeLateRank(
            ObservedSteps observed, Wait worst, CollectiveCost cost, OtherRanks others) {
        ToLongFunction<StepRow<ObservedStep>> waitOf =
                rank -> delayNs(rank.figures().buckets().get(worst.bucket()), cost);
        List<StepRow<ObservedStep>> last = observed.steps.stream()
                .map(ranks -> Collections.min(ranks, Comparator.comparingLong(waitOf)))
                .toList();
        if (2 * Statistics.median(last.stream().mapToLong(waitOf)) > worst.ns()) {
            return others == OtherRanks.NONE
                    ? Optional.empty()
                    : Optional.of(Message.of(
                            others == OtherRanks.NOT_CHOSEN ? "advice.late_not_chosen" : "advice.late_not_captured"));
        }
        return last.stream()
                .filter(rank -> rank.rank() != null)
                .collect(
                        Collectors.groupingBy(rank -> requireNonNull(rank.rank()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> Message.of(
                        "advice.late_rank",
                        most.getKey(),
                        last.size() == 1 ? "" : Message.of("advice.in_steps", most.getValue(), last.size())))
                .or(() -> Optional.of(Message.of("advice.late_capture")));
    }
}
