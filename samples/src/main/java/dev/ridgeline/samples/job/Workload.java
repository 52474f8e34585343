package dev.ridgeline.samples.job;

import java.util.List;
import java.util.Map;

/**
 * Everything that decides when things happen.
 *
 * @param bucketEnds the index, in ready order, of each bucket's last gradient
 * @param jitter the largest fraction by which a host op or a kernel differs from its nominal duration
 * @param hostRunsAhead whether the host never waits for the device, and so gets whole steps ahead of it
 * @param latenessNs by rank, how long its data loader leaves its device idle in every step
 * @param clockSkewNs by rank, how far its clock is ahead of true time
 * @param stages what an RL step runs before its update
 */
public record Workload(
        Model model,
        List<Integer> bucketEnds,
        AllReduceCost cost,
        int ranks,
        int steps,
        int firstStep,
        int microBatches,
        double jitter,
        long seed,
        boolean hostRunsAhead,
        Map<Integer, Long> latenessNs,
        Map<Integer, Long> clockSkewNs,
        List<InferenceRole> stages) {
    public Workload {
        bucketEnds = List.copyOf(bucketEnds);
        latenessNs = Map.copyOf(latenessNs);
        clockSkewNs = Map.copyOf(clockSkewNs);
        require(ranks > 0 && steps > 0 && microBatches > 0, "ranks, steps and micro-batches must be at least 1");
        require(firstStep >= 0, "the first step's number must not be negative");
        require(jitter >= 0 && jitter <= 0.5, "jitter must be from 0 to 0.5, not " + jitter);
        require(latenessNs.values().stream().allMatch(ns -> ns >= 0), "a late rank's delay must not be negative");
        requireRanks(latenessNs, ranks);
        requireRanks(clockSkewNs, ranks);
        requireBuckets(bucketEnds, model.gradients());
    }

    public long latenessNs(int rank) {
        return latenessNs.getOrDefault(rank, 0L);
    }

    public long clockSkewNs(int rank) {
        return clockSkewNs.getOrDefault(rank, 0L);
    }

    private static void requireRanks(Map<Integer, Long> byRank, int ranks) {
        for (int rank : byRank.keySet()) {
            require(rank >= 0 && rank < ranks, "there is no rank %d in a job of %d".formatted(rank, ranks));
        }
    }

    private static void requireBuckets(List<Integer> ends, List<Gradient> gradients) {
        String rule =
                "bucket ends must ascend to %d, the last gradient, but are %s".formatted(gradients.size() - 1, ends);
        int first = 0;
        for (int end : ends) {
            require(end >= first && end < gradients.size(), rule);
            long types = gradients.subList(first, end + 1).stream()
                    .map(gradient -> gradient.tensor().type())
                    .distinct()
                    .count();
            require(types == 1, "the bucket that ends at %d mixes data types".formatted(end));
            first = end + 1;
        }
        require(first == gradients.size(), rule);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
