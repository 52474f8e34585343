package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.result.StepRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The observations of a run that share the most common layout, grouped by step. */
final class Evidence {
    final Observation.Layout layout;
    final List<List<StepRow<Observation>>> steps;
    final int leftOut;

    /** @param all at least one */
    Evidence(List<StepRow<Observation>> all) {
        Map<Observation.Layout, List<StepRow<Observation>>> byLayout = all.stream()
                .collect(Collectors.groupingBy(row -> row.figures().layout(), LinkedHashMap::new, Collectors.toList()));
        // The later wins a tie: DDP's first step has other buckets than the rest.
        List<StepRow<Observation>> chosen = byLayout.values().stream()
                .reduce((earlier, later) -> later.size() >= earlier.size() ? later : earlier)
                .orElseThrow();
        layout = chosen.get(0).figures().layout();
        leftOut = all.size() - chosen.size();
        Map<List<Object>, Integer> repeats = new HashMap<>();
        Map<List<Object>, List<StepRow<Observation>>> byStep = new LinkedHashMap<>();
        for (StepRow<Observation> row : chosen) {
            // A rank can have several captures with one step label, or none; they pair up in order.
            String step = String.valueOf(row.step());
            int repeat = repeats.merge(
                    List.of(step, String.valueOf(row.rank()), String.valueOf(row.device())), 1, Integer::sum);
            byStep.computeIfAbsent(List.of(step, repeat), unseen -> new ArrayList<>())
                    .add(row);
        }
        steps = List.copyOf(byStep.values());
    }

    boolean hasGradients() {
        return !layout.gradientBytes().isEmpty();
    }

    /** A collective waits for its slowest rank, so each gradient is as late as it is anywhere. */
    List<Gradients> gradientsByStep() {
        long[] bytes = layout.gradientBytes().toLongArray();
        return steps.stream()
                .map(ranks -> {
                    long[] readyNs = new long[bytes.length];
                    for (StepRow<Observation> rank : ranks) {
                        Arrays.setAll(
                                readyNs,
                                index -> Math.max(readyNs[index], rank.figures().readyNs()[index]));
                    }
                    return new Gradients(bytes, readyNs);
                })
                .toList();
    }

    /** Each gradient at its median over the steps. */
    Gradients typical(List<Gradients> byStep) {
        long[] readyNs = new long[layout.gradientBytes().size()];
        Arrays.setAll(readyNs, index -> Statistics.median(byStep.stream().mapToLong(step -> step.readyNs(index))));
        return new Gradients(layout.gradientBytes().toLongArray(), readyNs);
    }

    long measuredTailNs() {
        return Statistics.median(steps.stream()
                .mapToLong(ranks -> ranks.stream()
                        .mapToLong(rank -> rank.figures().tailNs())
                        .max()
                        .orElseThrow()));
    }

    List<CostFit.Sample> costSamples() {
        List<CostFit.Sample> samples = new ArrayList<>();
        for (List<StepRow<Observation>> ranks : steps) {
            for (int index = 0; index < layout.buckets(); index++) {
                int at = index;
                long bytes = layout.payloads().isEmpty()
                        ? memberBytes(index)
                        : layout.payloads().get(index);
                if (bytes > 0) {
                    samples.add(sampleOf(
                            bytes,
                            ranks.stream()
                                    .map(rank -> rank.figures().buckets().get(at))
                                    .toList()));
                }
            }
        }
        return samples;
    }

    private static CostFit.Sample sampleOf(long bytes, List<Bucket> onEachRank) {
        long elapsedNs = onEachRank.stream().mapToLong(Bucket::durationNs).min().orElseThrow();
        List<Bucket> timed =
                onEachRank.stream().filter(bucket -> bucket.transitNs() != null).toList();
        Long transitNs = timed.isEmpty()
                ? null
                : Statistics.median(timed.stream().mapToLong(bucket -> requireNonNull(bucket.transitNs())));
        long besideNs = timed.stream()
                .mapToLong(bucket -> Math.max(0, bucket.durationNs() - requireNonNull(bucket.transitNs())))
                .min()
                .orElse(0);
        return new CostFit.Sample(bytes, elapsedNs, transitNs, besideNs);
    }

    private long memberBytes(int bucket) {
        if (!hasGradients() || layout.ends().size() != layout.buckets()) {
            return 0;
        }
        return layout.gradientBytes()
                .subList(
                        bucket == 0 ? 0 : layout.ends().get(bucket - 1) + 1,
                        layout.ends().get(bucket) + 1)
                .longStream()
                .sum();
    }
}
