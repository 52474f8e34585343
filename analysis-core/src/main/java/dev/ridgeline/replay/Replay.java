package dev.ridgeline.replay;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** When each node of a graph runs, if every one starts as early as it can. It takes linear time, but for the shared transfers. */
public final class Replay {
    public static final int NONE = -1;

    public final long[] startsNs;
    public final long[] endsNs;

    /** The predecessor that each node waited for longest. */
    private final int[] causes;

    /** The nodes in an order in which each follows its predecessors. */
    private final int[] order;

    private final Graph graph;
    private final int[] unfinished;
    private final IntArrayList ready = new IntArrayList();
    private int finished;
    private int brokenCycles;

    /** Is told of a stretch of the critical path: of a node, or of the lag before it. */
    public interface PathVisitor {
        void visit(int node, boolean isLag, long startNs, long endNs);
    }

    public Replay(Graph graph, long[] durationsNs) {
        this.graph = graph;
        startsNs = new long[graph.size];
        endsNs = new long[graph.size];
        causes = new int[graph.size];
        order = new int[graph.size];
        unfinished = graph.predecessorCounts.clone();
        Arrays.fill(causes, NONE);
        IntStream.range(0, graph.size).filter(node -> unfinished[node] == 0).forEach(ready::add);
        SharedLink link = new SharedLink(durationsNs);
        for (int firstOpen = 0; finished < graph.size; ) {
            if (!ready.isEmpty()) {
                int node = ready.popInt();
                if (graph.isShared(node) && durationsNs[node] > 0) {
                    link.add(node, startsNs[node]);
                } else {
                    finish(node, startsNs[node] + durationsNs[node]);
                }
            } else if (!link.isEmpty()) {
                int node = link.finishNext();
                finish(node, link.nowNs());
            } else if (unfinished[firstOpen] > 0) {
                unfinished[firstOpen] = 0;
                ready.add(firstOpen);
                brokenCycles++;
            } else {
                firstOpen++;
            }
        }
    }

    /** How often nodes waited for each other, so that one had to start without all its predecessors. */
    public int brokenCycles() {
        return brokenCycles;
    }

    /** Goes back from the end of a node, or from its start, to an earlier time. The stretches fill that time exactly. */
    public void walkPathBack(int last, long fromNs, long toNs, PathVisitor visitor) {
        long reachedNs = toNs;
        for (int node = last; reachedNs > fromNs; node = causes[node]) {
            long startNs = Math.max(fromNs, Math.min(reachedNs, startsNs[node]));
            long causeEndNs = causes[node] == NONE ? fromNs : Math.max(fromNs, Math.min(startNs, endsNs[causes[node]]));
            if (startNs < reachedNs) {
                visitor.visit(node, false, startNs, reachedNs);
            }
            if (causeEndNs < startNs) {
                visitor.visit(node, true, causeEndNs, startNs);
            }
            reachedNs = causeEndNs;
        }
    }

    /**
     * How much later each node could end, with no node ending after its deadline.
     *
     * @param deadlineNs {@link Long#MAX_VALUE} for a node that has none
     */
    public long[] slackNs(IntToLongFunction deadlineNs) {
        long[] slackNs = new long[graph.size];
        for (int place = graph.size - 1; place >= 0; place--) {
            int node = order[place];
            long leastNs = Math.min(Long.MAX_VALUE / 2, deadlineNs.applyAsLong(node)) - endsNs[node];
            for (int edge = graph.firstEdge[node]; edge < graph.firstEdge[node + 1]; edge++) {
                int next = graph.targets[edge];
                leastNs = Math.min(leastNs, slackNs[next] + startsNs[next] - graph.lagsNs[edge] - endsNs[node]);
            }
            slackNs[node] = Math.max(0, leastNs);
        }
        return slackNs;
    }

    private void finish(int node, long endNs) {
        endsNs[node] = endNs;
        order[finished++] = node;
        for (int edge = graph.firstEdge[node]; edge < graph.firstEdge[node + 1]; edge++) {
            int next = graph.targets[edge];
            long earliestNs = endNs + graph.lagsNs[edge];
            if (unfinished[next] > 0) {
                if (causes[next] == NONE || earliestNs > startsNs[next]) {
                    startsNs[next] = earliestNs;
                    causes[next] = node;
                }
                if (--unfinished[next] == 0) {
                    ready.add(next);
                }
            }
        }
    }
}
