package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.model.Statistics;
import java.util.ArrayList;
import java.util.List;

/** Turns one step's collectives into samples of their cost. Those that share the link are one sample. */
final class CostSamples {
    /** One collective, as each rank recorded it. */
    record Collective(long bytes, List<Bucket> onEachRank) {
        long lastStartNs() {
            return onEachRank.stream().mapToLong(Bucket::startNs).max().orElseThrow();
        }

        long lastEndNs() {
            return onEachRank.stream().mapToLong(Bucket::endNs).max().orElseThrow();
        }

        List<Bucket> withTransit() {
            return onEachRank.stream()
                    .filter(bucket -> bucket.transitNs() != null)
                    .toList();
        }
    }

    private CostSamples() {}

    /** @param collectives in order of start */
    static List<CostFit.Sample> of(List<Collective> collectives) {
        List<CostFit.Sample> samples = new ArrayList<>();
        for (int first = 0, past = 1; first < collectives.size(); first = past++) {
            long busyUntilNs = collectives.get(first).lastEndNs();
            for (; past < collectives.size() && collectives.get(past).lastStartNs() < busyUntilNs; past++) {
                busyUntilNs = Math.max(busyUntilNs, collectives.get(past).lastEndNs());
            }
            List<Collective> together = collectives.subList(first, past);
            samples.add(
                    together.stream()
                                    .anyMatch(collective ->
                                            collective.withTransit().isEmpty())
                            ? ofBusyTime(together, busyUntilNs)
                            : ofTransit(together, busyUntilNs));
        }
        return samples;
    }

    private static CostFit.Sample ofBusyTime(List<Collective> together, long endNs) {
        Collective first = together.get(0);
        long startNs = first.lastStartNs();
        // Of three or more ranks, the early ones can begin to send to each other before the last has come.
        long headStartNs = first.onEachRank.size() < 3
                ? 0
                : startNs
                        - first.onEachRank.stream()
                                .mapToLong(Bucket::startNs)
                                .sorted()
                                .skip(1)
                                .findFirst()
                                .orElseThrow();
        int count = together.size();
        return new CostFit.Sample(meanBytes(together), (endNs - startNs) / count, null, 0, headStartNs / count);
    }

    /** Transits that share the link are each slowed, and together take no longer than the link was busy. */
    private static CostFit.Sample ofTransit(List<Collective> together, long endNs) {
        long transitNs = together.stream()
                .mapToLong(collective -> Statistics.median(
                        collective.withTransit().stream().mapToLong(bucket -> requireNonNull(bucket.transitNs()))))
                .sum();
        long besideNs = together.stream()
                .flatMap(collective -> collective.withTransit().stream())
                .mapToLong(bucket -> Math.max(0, bucket.durationNs() - requireNonNull(bucket.transitNs())))
                .min()
                .orElseThrow();
        int count = together.size();
        long elapsedNs = count > 1
                ? (endNs - together.get(0).lastStartNs()) / count
                : together.get(0).onEachRank.stream()
                        .mapToLong(Bucket::durationNs)
                        .min()
                        .orElseThrow();
        return new CostFit.Sample(
                meanBytes(together),
                elapsedNs,
                count > 1 ? Math.min(transitNs / count, Math.max(1, elapsedNs - besideNs)) : transitNs,
                besideNs,
                0);
    }

    private static long meanBytes(List<Collective> together) {
        return together.stream().mapToLong(Collective::bytes).sum() / together.size();
    }
}
