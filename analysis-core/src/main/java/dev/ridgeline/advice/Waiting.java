package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.model.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says in which collectives the waiting is. */
final class Waiting {
    private static final int NAMED_BUCKETS = 3;

    /** A bucket is named if it waits at least this fraction of what the worst one does. */
    private static final int WORTH_NAMING = 20;

    private record Wait(int bucket, long ns) {}

    private Waiting() {}

    /** A clause to append to a sentence; empty if no collective waits. */
    static String describe(Evidence evidence, Cost cost) {
        List<Wait> waits = IntStream.range(0, evidence.layout.buckets())
                .mapToObj(bucket -> new Wait(
                        bucket,
                        Statistics.median(evidence.steps.stream()
                                .mapToLong(ranks -> ranks.stream()
                                        .mapToLong(rank -> waitingNs(
                                                rank.figures().buckets().get(bucket), cost))
                                        .max()
                                        .orElseThrow()))))
                .filter(wait -> wait.ns() > 0)
                .sorted(Comparator.comparingLong(Wait::ns).reversed())
                .toList();
        if (waits.isEmpty()) {
            return "";
        }
        return waits.stream()
                .filter(wait -> wait.ns() >= waits.get(0).ns() / WORTH_NAMING)
                .limit(NAMED_BUCKETS)
                .map(wait -> "bucket %d (%s) waits %s"
                        .formatted(
                                wait.bucket(),
                                // A GPU kernel's name goes on with its whole signature.
                                evidence.steps
                                        .get(0)
                                        .get(0)
                                        .figures()
                                        .buckets()
                                        .get(wait.bucket())
                                        .name()
                                        .replaceFirst("(?s)\\(.*", ""),
                                Units.duration(wait.ns())))
                .collect(Collectors.joining(", ", ": ", ", most likely for a late rank"));
    }

    static long waitingNs(Bucket bucket, Cost cost) {
        Long transitNs = bucket.transitNs();
        return bucket.durationNs()
                - (transitNs != null
                        ? cost.alphaNs() + transitNs
                        : Math.round(cost.of(requireNonNullElse(bucket.bytes(), 0L))));
    }
}
