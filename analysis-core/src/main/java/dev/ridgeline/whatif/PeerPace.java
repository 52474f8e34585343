package dev.ridgeline.whatif;

import dev.ridgeline.analysis.groups.Peers;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Lets every rank work as fast as its fastest peer, step by step. The device and the host each follow the peer that is
 * quickest at that, task by task where both have the same tasks.
 */
final class PeerPace {
    private final JobGraph job;
    private final Nodes nodes;

    /** For each step, the time of the device and of the host that goes with each of its tasks. */
    private final long[][][] timesNs;

    private final long[][] sumsNs;
    /** The steps that peers take together. */
    private final List<List<Integer>> sets;

    PeerPace(JobGraph job) {
        this.job = job;
        nodes = job.nodes;
        int[] inSteps = IntStream.range(0, nodes.size())
                .filter(node -> nodes.step(node) != Missing.INDEX)
                .toArray();
        int[] tasksOfStep = new int[job.steps.size()];
        IntStream.of(inSteps)
                .forEach(node -> tasksOfStep[nodes.step(node)] =
                        Math.max(tasksOfStep[nodes.step(node)], nodes.ordinal(node) + 1));
        timesNs = new long[2][job.steps.size()][];
        Stream.of(timesNs).forEach(side -> Arrays.setAll(side, step -> new long[tasksOfStep[step]]));
        IntStream.of(inSteps)
                .filter(this::isOwnWork)
                .forEach(node -> timesOf(node)[nodes.ordinal(node)] += nodes.durationNs(node));
        sumsNs = Stream.of(timesNs)
                .map(side -> Stream.of(side)
                        .mapToLong(times -> LongStream.of(times).sum())
                        .toArray())
                .toArray(long[][]::new);
        Peers peers = new Peers(job.job);
        sets = SameSteps.of(job.steps, step -> true).stream()
                .flatMap(ranks -> Lists.groupBy(ranks, place -> peers.keyOf(job.steps.get(place))).values().stream())
                .toList();
    }

    /** The same work in all, so the quick ranks get more of it. */
    void spreadEvenly(long[] durationsNs) {
        double[] factors = new double[job.steps.size()];
        for (List<Integer> set : sets) {
            double meanNs =
                    set.stream().mapToLong(step -> sumsNs[0][step]).average().orElseThrow();
            set.forEach(step -> factors[step] = meanNs / (double) Math.max(1, sumsNs[0][step]));
        }
        IntStream.range(0, nodes.size())
                .filter(node -> nodes.step(node) != Missing.INDEX && nodes.category(node) == Category.COMPUTING)
                .forEach(
                        node -> durationsNs[node] = Math.round((double) durationsNs[node] * factors[nodes.step(node)]));
    }

    void followFastest(long[] durationsNs) {

        int[][] fastest = new int[2][job.steps.size()];
        for (int side = 0; side < fastest.length; side++) {
            long[] ofSide = sumsNs[side];
            for (List<Integer> set : sets) {
                int best = Collections.min(
                        set, Comparator.comparingLong(place -> ofSide[place] == 0 ? Long.MAX_VALUE : ofSide[place]));
                for (int place : set) {
                    fastest[side][place] = best;
                }
            }
        }
        for (int node = 0; node < nodes.size(); node++) {
            if (nodes.step(node) != Missing.INDEX && isOwnWork(node) && durationsNs[node] > 0) {
                int side = sideOf(node);
                int best = fastest[side][nodes.step(node)];
                long[] own = timesOf(node);
                long[] peer = timesNs[side][best];
                double factor = own.length == peer.length
                        ? (double) peer[nodes.ordinal(node)] / (double) own[nodes.ordinal(node)]
                        : (double) sumsNs[side][best] / (double) sumsNs[side][nodes.step(node)];
                durationsNs[node] = Math.round((double) durationsNs[node] * factor);
            } else if (nodes.category(node) == Category.MISSING_RANKS) {
                durationsNs[node] = 0;
            }
        }
        startTogether(durationsNs);
    }

    private void startTogether(long[] durationsNs) {
        Map<Integer, List<Integer>> startsOfStep = Lists.groupBy(
                IntStream.range(0, nodes.size())
                        .filter(node -> nodes.category(node) == Category.LATE_START)
                        .boxed()
                        .toList(),
                nodes::step);
        ToLongFunction<List<Integer>> firstNs =
                starts -> starts.stream().mapToLong(nodes::durationNs).min().orElseThrow();
        for (List<Integer> set : sets) {
            List<List<Integer>> ranks = set.stream()
                    .flatMap(step -> Stream.ofNullable(startsOfStep.get(step)))
                    .toList();
            long earliestNs = ranks.stream().mapToLong(firstNs).min().orElse(0);
            ranks.forEach(
                    starts -> starts.forEach(node -> durationsNs[node] -= firstNs.applyAsLong(starts) - earliestNs));
        }
    }

    private boolean isOwnWork(int node) {
        return nodes.category(node) == Category.COMPUTING
                || nodes.category(node).isOfHost();
    }

    private int sideOf(int node) {
        return nodes.category(node).isOfHost() ? 1 : 0;
    }

    private long[] timesOf(int node) {
        return timesNs[sideOf(node)][nodes.step(node)];
    }
}
