package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The hits of one check. A NaN reaches every later node, so only the earliest in the graph are kept. */
final class HitBatch {
    static final int MOST_KEPT = 1_000;

    private record Placed(int position, long arrival, WatchpointHit hit) {}

    private final JobGraphs graphs;
    private final long timeNs;
    private final int step;
    private final TreeSet<Placed> kept =
            new TreeSet<>(Comparator.comparingInt(Placed::position).thenComparingLong(Placed::arrival));
    private long known;
    private long unknown;

    HitBatch(JobGraphs graphs, long timeNs, int step) {
        this.graphs = graphs;
        this.timeNs = timeNs;
        this.step = step;
    }

    void add(Wire.WatchpointHit hit) {
        graphs.positionOf(hit.getTensor().getNodeName())
                .ifPresentOrElse(
                        position -> kept.add(new Placed(
                                position,
                                known++,
                                WatchpointHit.of(hit, graphs.nodes().get(position), timeNs, step))),
                        () -> unknown++);
        if (kept.size() > MOST_KEPT) {
            kept.pollLast();
        }
    }

    List<WatchpointHit> hits() {
        return kept.stream().map(Placed::hit).toList();
    }

    Stream<Message> omissions() {
        return Stream.concat(
                Stream.of(Message.of("debug.hits_kept", step, known, MOST_KEPT)).filter(unused -> known > MOST_KEPT),
                Stream.of(Message.of("debug.hits_unknown", step, unknown)).filter(unused -> unknown > 0));
    }
}
