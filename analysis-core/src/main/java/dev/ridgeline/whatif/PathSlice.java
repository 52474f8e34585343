package dev.ridgeline.whatif;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.idle.HostWorkNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.replay.Replay;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a critical path, or a task beside it.
 *
 * @param slackNs how much later it could end without making a step longer
 */
public record PathSlice(
        String run,
        @Nullable String step,
        CriticalPath.Piece piece,
        @Nullable String name,
        long slackNs) {
    /** Less is rounding. */
    private static final long LEAST_SLACK_NS = 1_000;

    /** In order of time. The host's work is named by the op or frame that it was in. */
    public static List<PathSlice> onPaths(WhatIf model, List<CriticalPath> paths) {
        Map<StoredRun.Member, HostWorkNames> hosts = new HashMap<>();
        Map<StoredRun.Member, CaptureTimeline> timelines = new HashMap<>();
        IntStream.range(0, model.graph.captures.size())
                .forEach(place -> timelines.put(
                        model.graph.captures.get(place), model.timelines.get().get(place)));
        return paths.stream()
                .flatMap(path -> path.pieces().stream()
                        .map(piece -> new PathSlice(
                                model.chosen.name(),
                                path.step().step(),
                                piece,
                                piece.slice() != null
                                        ? requireNonNull(timelines.get(piece.member()))
                                                .nameOf(piece.slice())
                                        : !piece.category().isOfHost()
                                                ? null
                                                : hosts.computeIfAbsent(
                                                                piece.member(),
                                                                member -> new HostWorkNames(member.open()))
                                                        .during(
                                                                piece.span()
                                                                        .shifted(-model.chosen.shiftOf(piece.member())),
                                                                Missing.INDEX)
                                                        .orElse(null),
                                0)))
                .toList();
    }

    /** The kernels and transfers of the chosen ranks that are on no critical path, the longest first. */
    public static List<PathSlice> withSlack(WhatIf model, int most) {
        JobGraph graph = model.graph;
        Nodes nodes = graph.nodes;
        Replay replay = model.recorded.replay();
        StepBounds bounds = model.recorded.bounds();
        BitSet endsSteps = new BitSet();
        IntStream.of(bounds.endNodes).forEach(endsSteps::set);
        long[] slackNs = replay.slackNs(node -> endsSteps.get(node)
                ? replay.endsNs[node]
                : nodes.step(node) == Missing.INDEX
                        ? Long.MAX_VALUE
                        : Math.max(replay.endsNs[node], bounds.endsNs[nodes.step(node)]));
        Map<Integer, Integer> stepOfCollective = new HashMap<>();
        graph.meetings.forEach(meeting -> stepOfCollective.put(
                meeting.transferNode(), meeting.nodes().map(nodes::step).max().orElseThrow()));
        Set<StoredRun.Member> chosen = Set.copyOf(model.chosen.members());
        return IntStream.range(0, nodes.size())
                .filter(node -> slackNs[node] >= LEAST_SLACK_NS
                        && nodes.durationNs(node) > 0
                        && chosen.contains(graph.captureOf(node))
                        && (nodes.category(node) == Category.COMPUTING || stepOfCollective.containsKey(node)))
                .boxed()
                .sorted(Comparator.comparingLong(node -> replay.startsNs[node] - replay.endsNs[node]))
                .limit(most)
                .map(node -> {
                    int step = stepOfCollective.getOrDefault(node, nodes.step(node));
                    return new PathSlice(
                            model.chosen.name(),
                            step == Missing.INDEX ? null : graph.steps.get(step).step(),
                            new CriticalPath.Piece(
                                    graph.captureOf(node),
                                    nodes.category(node),
                                    new TimeSpan(replay.startsNs[node], replay.endsNs[node]).shifted(graph.startNs),
                                    nodes.slice(node)),
                            model.timelines.get().get(nodes.capture(node)).nameOf(nodes.slice(node)),
                            slackNs[node]);
                })
                .toList();
    }
}
