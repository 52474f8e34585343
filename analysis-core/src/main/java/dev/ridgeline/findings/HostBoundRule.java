package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.idle.HostWorkNames;
import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.HostBoundIdle;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** A device that idles because the host has not sent its next task. */
final class HostBoundRule implements FindingRule {
    private static final String NAME = "host_bound";
    private static final int SHOWN_GAPS = 3;

    private record Gap(CaptureStep<StepSummary> step, HostBoundIdle.Gap gap) {}

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        HostStalls stalls = facts.hostStalls();
        if (stalls.steps.isEmpty()) {
            return List.of(Finding.cannotTell(NAME, unlinked(facts), Message.of("findings.host.record")));
        } else if (!facts.matters(stalls.idleNs)) {
            return List.of(Finding.fine(
                    NAME,
                    facts.stragglers().late().isEmpty() ? "findings.host.fine" : "findings.host.rest_fine",
                    Message.duration(stalls.idleNs)));
        }
        List<IdleTotal> causes = stalls.causes().stream()
                .filter(total -> stalls.of(total.cause).isEmpty())
                .toList();
        long idleNs = stalls.restNs();
        long elsewhereNs = stalls.idleNs - idleNs;
        if (!facts.matters(idleNs)) {
            return List.of(Finding.fine(NAME, "findings.host.rest_fine", Message.duration(idleNs)));
        }
        List<Gap> largest = largestGaps(stalls.steps);
        Gap first = largest.get(0);
        List<Message> evidence =
                new ArrayList<>(largest.stream().map(HostBoundRule::describe).toList());
        if (stalls.causes().stream().anyMatch(total -> total.cause != IdleCause.HOST_LATE)) {
            evidence.add(Message.of(
                    "findings.host.by_cause",
                    stalls.causes().stream()
                            .map(total -> Message.of(
                                    "idle.cause_and_time", total.cause, Message.duration(stalls.priceNs(total))))
                            .toList()));
        }
        if (elsewhereNs > 0) {
            evidence.add(Message.of("findings.host.elsewhere", Message.duration(elsewhereNs)));
        }
        evidence.addAll(Environment.of(first.step.member()).slowingLaunches());
        return List.of(new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        idleNs,
                        Message.of("findings.host.found", Message.duration(stalls.idleNs)),
                        evidence,
                        (causes.isEmpty() ? IdleCause.HOST_LATE : causes.get(0).cause).remedy(),
                        new Finding.TimelineLocation(
                                first.step.member(),
                                first.step.step(),
                                first.gap.span().shifted(facts.run.shiftOf(first.step.member())),
                                null))
                .remediedBy(Change.of(Change.Removal.NO_HOST)));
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
