package dev.ridgeline.whatif;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.replay.Replay;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One step of middle length on a few ranks, as recorded and as predicted.
 *
 * @param ranks those with most of the critical path, in the order of the run
 */
public record ScenarioTimeline(
        Prediction prediction, StepRow<StepSummary> step, List<StoredRun.Member> ranks, Side recorded, Side predicted) {
    private static final int MOST_RANKS = 4;
    /** A pause of less than this part of the step is closed. No screen would show it. */
    private static final int RESOLUTION = 4_000;

    /** What a device does. A later one is drawn over an earlier one. */
    public enum Activity {
        COMPUTING,
        WAITING,
        TRANSFER
    }

    /**
     * @param rank its place among the ranks
     * @param span from the start of the step
     */
    public record Bar(int rank, Activity activity, TimeSpan span) {}

    /** The step in one replay. */
    public record Side(long lengthNs, List<Bar> bars) {}

    public static ScenarioTimeline of(WhatIf model, Change change) {
        int step = CriticalPath.typicalStepOf(model);
        Map<StoredRun.Member, Long> onPathNs = CriticalPath.of(model, step).pieces().stream()
                .collect(Collectors.groupingBy(
                        CriticalPath.Piece::member,
                        Collectors.summingLong(piece -> piece.span().durationNs())));
        List<StoredRun.Member> captures = model.graph.captures;
        String role = CaptureStep.of(model.graph.steps.get(step)).member().role();
        List<Integer> shown = IntStream.range(0, captures.size())
                .filter(place -> Objects.equals(captures.get(place).role(), role))
                .boxed()
                .sorted(Comparator.comparingLong(place -> -onPathNs.getOrDefault(captures.get(place), 0L)))
                .limit(MOST_RANKS)
                .sorted()
                .toList();
        WhatIf.Outcome outcome = model.outcomeOf(change);
        return new ScenarioTimeline(
                model.predictionOf(Prediction.CUSTOM, change, outcome),
                model.graph.steps.get(step),
                shown.stream().map(captures::get).toList(),
                sideOf(model.graph, model.recorded, step, shown),
                sideOf(model.graph, outcome, step, shown));
    }

    private static Side sideOf(JobGraph graph, WhatIf.Outcome outcome, int step, List<Integer> captures) {
        Replay replay = outcome.replay();
        Nodes nodes = graph.nodes;
        long fromNs = outcome.bounds().startsNs[step];
        long toNs = outcome.bounds().endsNs[step];
        List<Bar> bars = new ArrayList<>();
        for (int rank = 0; rank < captures.size(); rank++) {
            int capture = captures.get(rank);
            Map<Activity, List<TimeSpan>> spans = new EnumMap<>(Activity.class);
            Adder adder = (activity, first, last) -> {
                long startNs = Math.max(fromNs, replay.startsNs[first]);
                long endNs = Math.min(toNs, replay.endsNs[last]);
                if (startNs < endNs) {
                    spans.computeIfAbsent(activity, unseen -> new ArrayList<>())
                            .add(new TimeSpan(startNs - fromNs, endNs - fromNs));
                }
            };
            IntStream.range(0, nodes.size())
                    .filter(node -> nodes.capture(node) == capture && nodes.category(node) == Category.COMPUTING)
                    .forEach(node -> adder.add(Activity.COMPUTING, node, node));
            graph.meetings.forEach(meeting -> meeting.parts.stream()
                    .filter(part -> nodes.capture(part.cameNode()) == capture)
                    .forEach(part -> {
                        adder.add(Activity.WAITING, part.cameNode(), part.leftNode());
                        adder.add(Activity.TRANSFER, meeting.transferNode(), meeting.transferNode());
                    }));
            IntStream.range(nodes.size(), replay.startsNs.length)
                    .forEach(node -> adder.add(Activity.TRANSFER, node, node));
            int place = rank;
            spans.forEach((activity, own) -> joined(own, (toNs - fromNs) / RESOLUTION)
                    .forEach(span -> bars.add(new Bar(place, activity, span))));
        }
        return new Side(toNs - fromNs, bars);
    }

    private static List<TimeSpan> joined(List<TimeSpan> spans, long shortestPauseNs) {
        List<TimeSpan> joined = new ArrayList<>();
        spans.sort(Comparator.comparingLong(TimeSpan::startNs));
        for (TimeSpan span : spans) {
            int last = joined.size() - 1;
            if (last >= 0 && span.startNs() - joined.get(last).endNs() < shortestPauseNs) {
                joined.set(last, joined.get(last).spanning(span));
            } else {
                joined.add(span);
            }
        }
        return joined;
    }

    /** Takes the time from the start of one node to the end of another. */
    private interface Adder {
        void add(Activity activity, int first, int last);
    }
}
