package dev.ridgeline.whatif;

import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.UserException;
import dev.ridgeline.replay.Graph;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.GradientNodes;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Meeting;
import dev.ridgeline.whatif.graph.Nodes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A job's graph with other buckets. The recorded ones stay in it and take no time; the new ones run one after another. */
final class Resplit {
    final Graph graph;
    final long[] durationsNs;

    private final Change change;
    private final CollectiveCost cost;
    private final Graph.Builder edges;
    private final LongArrayList durations;
    private final Nodes nodes;

    /** @param durationsNs of the job's nodes, under the rest of the change */
    Resplit(JobGraph job, long[] durationsNs, Change change, CollectiveCost cost) {
        this.change = change;
        this.cost = cost;
        nodes = job.nodes;
        edges = job.graph.toBuilder();
        durations = new LongArrayList(durationsNs);
        List<GradientNodes> fitting = job.gradients.stream()
                .filter(rank -> change.ends().isEmpty() || rank.bytes().length == Collections.max(change.ends()) + 1)
                .toList();
        if (fitting.isEmpty()
                || IntStream.range(0, change.ends().size())
                        .anyMatch(index -> change.ends().get(index)
                                <= (index == 0 ? -1 : change.ends().get(index - 1)))) {
            throw new UserException("whatif.bad_ends", job.gradients.get(0).bytes().length - 1);
        }
        Lists.groupBy(fitting, rank -> List.of(rank.buckets().get(0), rank.bytes().length))
                .values()
                .forEach(this::replace);
        this.durationsNs = durations.toLongArray();
        graph = edges.build(durations.size());
    }

    /** @param ranks those that reduce together in one step */
    private void replace(List<GradientNodes> ranks) {
        GradientNodes first = ranks.get(0);
        Gradients gradients = new Gradients(first.bytes(), new long[first.bytes().length]).ofKinds(first.types());
        List<Integer> ends = change.ends().isEmpty()
                ? BucketCapRule.CLOSE_ON_REACHING.ends(
                        gradients,
                        change.bucketCapsBytes().stream()
                                .mapToLong(Long::longValue)
                                .toArray())
                : change.ends();
        // No split removes the waiting for ranks that were not captured.
        long waitingNs = first.buckets().stream()
                .flatMapToInt(Meeting::nodes)
                .filter(node -> nodes.category(node) == Category.MISSING_RANKS)
                .mapToLong(node -> Math.max(0, durations.getLong(node) - cost.alphaNs()))
                .sum();
        first.buckets().stream().flatMapToInt(Meeting::nodes).forEach(node -> durations.set(node, 0));
        int before = Missing.INDEX;
        int from = 0;
        for (int end : ends) {
            int startUp = add(cost.alphaNs() + (from == 0 ? waitingNs : 0));
            int transfer = add(Math.round(cost.nsPerByte()
                    * (double) gradients.bytes(from, end + 1)
                    / WhatIf.speedOf(change, first.buckets().get(0))));
            edges.addEdge(startUp, transfer);
            if (first.sharesLink()) {
                edges.share(transfer);
            }
            if (before != Missing.INDEX) {
                edges.addEdge(before, startUp);
            }
            for (GradientNodes rank : ranks) {
                edges.addEdge(rank.readyNodes()[end], startUp);
                if (rank.copyNodes().length > 0) {
                    edges.addEdge(transfer, rank.copyNodes()[from]);
                } else if (end == gradients.count() - 1) {
                    edges.addEdge(transfer, rank.lastLeftNode());
                }
            }
            before = transfer;
            from = end + 1;
        }
    }

    private int add(long durationNs) {
        durations.add(durationNs);

        return durations.size() - 1;
    }
}
