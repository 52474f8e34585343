package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.HostBoundIdle;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceRow;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A device that idles because the host has not sent its next task. */
final class HostBoundRule implements FindingRule {
    private static final String NAME = "host_bound";
    private static final int SHOWN_GAPS = 3;

    private record Gap(CaptureStep<StepSummary> step, HostBoundIdle.Gap gap) {}

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<StepRow<StepSummary>> linked = facts.steps().rows().stream()
                .filter(row -> row.figures().idle() != null)
                .toList();
        // What a straggler's host loses is promised by the straggler finding.
        Map<Boolean, List<StepRow<StepSummary>>> ofStraggler =
                linked.stream().collect(Collectors.partitioningBy(row -> facts.isStraggler(RunFacts.rankTitleOf(row))));
        List<StepRow<StepSummary>> steps =
                requireNonNull(ofStraggler.get(false)).isEmpty() ? linked : requireNonNull(ofStraggler.get(false));
        if (steps.isEmpty()) {
            return List.of(
                    Finding.cannotTell(NAME, Message.of("findings.host.unknown"), Message.of("findings.host.record")));
        }
        long idleNs = totalIdleNs(steps) / RunFacts.ranksIn(steps);
        if (!facts.matters(idleNs)) {
            return List.of(Finding.fine(NAME, "findings.host.fine", Message.duration(idleNs)));
        }
        List<Gap> largest = largestGaps(steps);
        Gap first = largest.get(0);
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                idleNs,
                Message.of("findings.host.found", Message.duration(idleNs)),
                largest.stream().map(HostBoundRule::describe).toList(),
                Message.of("findings.host.remedy"),
                new Finding.TimelineLocation(
                        first.step.member(),
                        first.step.step(),
                        first.gap.span().shifted(facts.run.shiftOf(first.step.member())),
                        null)));
    }

    /** The longest gap of a rank, if its host leaves the device idle for at least this long in all. */
    static Optional<Message> longestGapOf(RunFacts facts, Message rankTitle, long leastNs) {
        List<StepRow<StepSummary>> own = facts.steps().rows().stream()
                .filter(row -> row.figures().idle() != null
                        && RunFacts.rankTitleOf(row).equals(rankTitle))
                .toList();
        return totalIdleNs(own) < leastNs
                ? Optional.empty()
                : largestGaps(own).stream().findFirst().map(HostBoundRule::describe);
    }

    private static long totalIdleNs(List<StepRow<StepSummary>> steps) {
        return steps.stream()
                .mapToLong(row -> requireNonNull(row.figures().idle()).totalNs())
                .sum();
    }

    private static List<Gap> largestGaps(List<StepRow<StepSummary>> steps) {
        return steps.stream()
                .flatMap(row -> requireNonNull(row.figures().idle()).largest().stream()
                        .map(gap -> new Gap(CaptureStep.of(row), gap)))
                .sorted(Comparator.comparingLong(each -> -each.gap.span().durationNs()))
                .limit(SHOWN_GAPS)
                .toList();
    }

    private static Message describe(Gap each) {
        Message length = Message.duration(each.gap.span().durationNs());
        Message who = each.step.member().rankTitle();
        return hostWorkIn(new CaptureTimeline(each.step.member().open()), each.gap)
                .map(name -> Message.of("findings.host.gap", length, who, name))
                .orElseGet(() -> Message.of("findings.host.blank", length, who));
    }

    /** The sending thread and the Python frames come first. */
    private static Optional<String> hostWorkIn(CaptureTimeline timeline, HostBoundIdle.Gap gap) {
        Map<Boolean, List<SliceRow>> rows = timeline.lanes.stream()
                .flatMap(lane -> lane.rows().stream())
                .filter(row -> row.first() < row.end() && timeline.kindOf(row.first()) == SliceKind.HOST_OP)
                .collect(partitioningBy(row -> timeline.laneOf(row.first()).index() == gap.lane()
                        || timeline.meaningOf(row.first()) == SliceMeaning.PYTHON_FRAME));
        return Stream.of(true, false)
                .flatMap(first -> workIn(timeline, requireNonNull(rows.get(first)).stream(), gap.span()).stream())
                .findFirst();
    }

    /** The shortest op or frame that covers half of the span, and else the one that covers most. */
    private static Optional<String> workIn(CaptureTimeline timeline, Stream<SliceRow> rows, TimeSpan span) {
        ToLongFunction<Integer> covered =
                slice -> Math.min(timeline.spanOf(slice).endNs(), span.endNs())
                        - Math.max(timeline.spanOf(slice).startNs(), span.startNs());
        List<Integer> slices = rows.flatMap(row -> IntStream.range(
                                row.firstVisibleFrom(span.startNs()),
                                row.firstStartingAtOrAfter(span.endNs(), row.first()))
                        .boxed())
                .filter(slice -> timeline.meaningOf(slice) != SliceMeaning.STEP
                        && 10 * covered.applyAsLong(slice) >= span.durationNs())
                .toList();
        return slices.stream()
                .filter(slice -> 2 * covered.applyAsLong(slice) >= span.durationNs())
                .min(Comparator.comparingLong(slice -> timeline.spanOf(slice).durationNs()))
                .or(() -> slices.stream().max(Comparator.comparingLong(covered)))
                .map(timeline::nameOf);
    }
}
