package dev.ridgeline.replay;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Nodes of work, and what each must wait for. A node starts when all its predecessors have ended, each with the lag of its edge.
 * One without any starts at 0. The durations are not part of it, so that one graph serves every scenario.
 */
public final class Graph {
    public final int size;

    /** A node's edges are those from its entry here up to the next node's. */
    final int[] firstEdge;

    final int[] targets;
    final int[] lagsNs;
    final int[] predecessorCounts;

    /** The nodes that share one link: of those that run at a time, each gets an equal part. */
    final BitSet shared;

    /** Collects edges in any order. */
    public static final class Builder {
        private final IntArrayList sources = new IntArrayList();
        private final IntArrayList targets = new IntArrayList();
        private final IntArrayList lagsNs = new IntArrayList();
        private final BitSet shared = new BitSet();

        public void addEdge(int from, int to) {
            addEdge(from, to, 0);
        }

        /** @param lagNs negative where the two may overlap */
        public void addEdge(int from, int to, int lagNs) {
            sources.add(from);
            targets.add(to);
            lagsNs.add(lagNs);
        }

        public void share(int node) {
            shared.set(node);
        }

        public Graph build(int size) {
            return new Graph(size, this);
        }
    }

    private Graph(int size, Builder edges) {
        this.size = size;
        shared = (BitSet) edges.shared.clone();
        firstEdge = new int[size + 1];
        predecessorCounts = new int[size];
        targets = new int[edges.targets.size()];
        lagsNs = new int[targets.length];
        edges.sources.forEach(source -> firstEdge[source + 1]++);
        Arrays.parallelPrefix(firstEdge, Integer::sum);
        int[] next = firstEdge.clone();
        for (int edge = 0; edge < targets.length; edge++) {
            int place = next[edges.sources.getInt(edge)]++;
            targets[place] = edges.targets.getInt(edge);
            lagsNs[place] = edges.lagsNs.getInt(edge);
            predecessorCounts[targets[place]]++;
        }
    }

    /** To add to a copy of it. */
    public Builder toBuilder() {
        Builder copy = new Builder();
        copy.shared.or(shared);
        for (int node = 0; node < size; node++) {
            for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
                copy.addEdge(node, targets[edge], lagsNs[edge]);
            }
        }
        return copy;
    }

    public boolean isShared(int node) {
        return shared.get(node);
    }
}
