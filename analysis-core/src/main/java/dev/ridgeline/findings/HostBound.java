package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.HostBoundIdle;
import dev.ridgeline.analysis.StepSummary;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.StepRow;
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
final class HostBound implements Rule {
    private static final String NAME = "host_bound";
    private static final int SHOWN_GAPS = 3;

    private record Gap(CaptureStep<StepSummary> step, HostBoundIdle.Gap gap) {}

    @Override
    public List<Finding> judge(Facts facts) {
        List<StepRow<StepSummary>> steps = facts.steps.rows().stream()
                .filter(row -> row.figures().idle() != null)
                .toList();
        if (steps.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME,
                    Phrase.of(
                            "host.unknown",
                            "No task is linked to the host, so whether the device waits for it is not known."),
                    Phrase.of(
                            "host.record",
                            "Record with ProfilerActivity.CPU, and keep trace_view.json or the database.")));
        }
        long idleNs = steps.stream()
                        .mapToLong(row -> requireNonNull(row.figures().idle()).totalNs())
                        .sum()
                / Facts.ranksIn(steps);
        if (!facts.matters(idleNs)) {
            return List.of(Finding.fine(
                    NAME,
                    Phrase.of(
                            "host.fine", "The device hardly waits for the host: %s a rank.", Units.duration(idleNs))));
        }
        List<Gap> largest = steps.stream()
                .flatMap(row -> requireNonNull(row.figures().idle()).largest().stream()
                        .map(gap -> new Gap(CaptureStep.of(row), gap)))
                .sorted(Comparator.comparingLong(each -> -each.gap.span().durationNs()))
                .limit(SHOWN_GAPS)
                .toList();
        Gap first = largest.get(0);
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                idleNs,
                Phrase.of(
                        "host.found",
                        "The device idles %s a rank while the host prepares its next task.",
                        Units.duration(idleNs)),
                largest.stream().map(HostBound::describe).toList(),
                Phrase.of(
                        "host.remedy",
                        "Take slow work and synchronization out of the step, use larger batches or fused operators, and bind cores. "
                                + "Recording stacks and shapes slows the host too."),
                new Finding.Place(
                        first.step.member(),
                        first.step.step(),
                        first.gap.span().shifted(facts.run.shiftOf(first.step.member())),
                        null)));
    }

    private static Phrase describe(Gap each) {
        String length = Units.duration(each.gap.span().durationNs());
        String who = each.step.member().who();
        return hostWorkIn(new CaptureTimeline(each.step.member().open()), each.gap)
                .map(name -> Phrase.of("host.gap", "%s on %s, under %s.", length, who, name))
                .orElseGet(() -> Phrase.of(
                        "host.blank",
                        "%s on %s, under no recorded op; with_stack=True would show the Python frame.",
                        length,
                        who));
    }

    /** The sending thread and the Python frames come first. */
    private static Optional<String> hostWorkIn(CaptureTimeline timeline, HostBoundIdle.Gap gap) {
        Map<Boolean, List<SliceRow>> rows = timeline.lanes().stream()
                .flatMap(lane -> lane.rows().stream())
                .filter(row -> row.first() < row.end() && timeline.kindOf(row.first()) == SliceKind.HOST_OP)
                .collect(Collectors.partitioningBy(
                        row -> timeline.laneOf(row.first()).index() == gap.lane()
                                || timeline.meaningOf(row.first()) == Meaning.PYTHON_FRAME));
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
                .filter(slice -> timeline.meaningOf(slice) != Meaning.STEP
                        && 10 * covered.applyAsLong(slice) >= span.durationNs())
                .toList();
        return slices.stream()
                .filter(slice -> 2 * covered.applyAsLong(slice) >= span.durationNs())
                .min(Comparator.comparingLong(slice -> timeline.spanOf(slice).durationNs()))
                .or(() -> slices.stream().max(Comparator.comparingLong(covered)))
                .map(timeline::nameOf);
    }
}
