package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.idle.HostWorkNames;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.HostBoundIdle;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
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
            return List.of(Finding.cannotTell(NAME, unlinked(facts), Message.of("findings.host.record")));
        }
        long idleNs = totalIdleNs(steps) / RunFacts.ranksIn(steps);
        if (!facts.matters(idleNs)) {
            return List.of(Finding.fine(NAME, "findings.host.fine", Message.duration(idleNs)));
        }
        List<Gap> largest = largestGaps(steps);
        Gap first = largest.get(0);
        List<IdleTotal> causes =
                IdleAnalysis.of(facts.run.narrowed(Set.of(first.step.capture()), Set.of(), Set.of(), Set.of()), 0)
                        .totals()
                        .stream()
                        .filter(total -> total.cause.isOfHost())
                        .toList();
        Stream<Message> byCause = causes.stream().allMatch(total -> total.cause == IdleCause.HOST_LATE)
                ? Stream.empty()
                : Stream.of(Message.of(
                        "findings.host.causes",
                        first.step.member().title(),
                        causes.stream()
                                .map(total -> Message.of(
                                        "idle.cause_and_time", total.cause, Message.duration(total.totalNs())))
                                .toList()));
        return List.of(new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        idleNs,
                        Message.of("findings.host.found", Message.duration(idleNs)),
                        Stream.concat(largest.stream().map(HostBoundRule::describe), byCause)
                                .toList(),
                        (causes.isEmpty() ? IdleCause.HOST_LATE : causes.get(0).cause).remedy(),
                        new Finding.TimelineLocation(
                                first.step.member(),
                                first.step.step(),
                                first.gap.span().shifted(facts.run.shiftOf(first.step.member())),
                                null))
                .remediedBy(Change.of(Change.Removal.NO_HOST)));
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
        return new HostWorkNames(each.step.member().open())
                .during(each.gap.span(), each.gap.lane())
                .map(name -> Message.of("findings.host.gap", length, who, name))
                .orElseGet(() -> Message.of("findings.host.blank", length, who));
    }

    /** Idle time that matters is told, even where its cause cannot be. */
    private static Message unlinked(RunFacts facts) {
        List<StepRow<StepSummary>> timed = facts.steps().rows().stream()
                .filter(row -> row.figures().times() != null)
                .toList();
        ToLongFunction<ToLongFunction<StepFigures>> ofRank = part -> timed.stream()
                        .map(row -> requireNonNull(row.figures().times()))
                        .mapToLong(part)
                        .sum()
                / RunFacts.ranksIn(timed);
        long idleNs = ofRank.applyAsLong(StepFigures::idleNsOf);
        return !facts.matters(idleNs)
                ? Message.of("findings.host.unknown")
                : Message.of(
                        "findings.host.unexplained",
                        Message.duration(idleNs),
                        Message.percent((double) idleNs / (double) facts.recordedNs()),
                        Message.duration(idleNs - ofRank.applyAsLong(StepFigures::freeNs)));
    }
}
