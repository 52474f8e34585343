package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.CounterSeries;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AI cores that run below their clock, as they do when they are too hot or draw too much power. */
final class ClockDropRule implements FindingRule {
    private static final String NAME = "clock_drop";
    private static final double LOW = 0.95;
    /** Each device has a clock of its own. Late ranks are read first. */
    private static final int MOST_CAPTURES = 16;

    private static final class Drop {
        final StoredRun.Member member;
        final CounterSeries.Range clock;
        double lostNs;
        double mostNs;
        Finding.@Nullable TimelineLocation place;

        Drop(StoredRun.Member member, CounterSeries.Range clock) {
            this.member = member;
            this.clock = clock;
        }
    }

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<StoredRun.Member> members = facts.run.members().stream()
                .sorted(Comparator.comparing(member -> !facts.isStraggler(member.rankTitle())))
                .limit(MOST_CAPTURES)
                .filter(member -> KernelReader.isOfNpu(member.open()))
                .toList();
        List<Drop> clocks = members.stream()
                .filter(member -> member.open().manifest().counts().samples() > 0)
                .flatMap(member -> new CaptureTimeline(member.open())
                        .lanes.stream()
                                .filter(lane -> lane.name().equals(OperationNames.CLOCK))
                                .limit(1)
                                .map(lane -> dropOf(facts.run, member, requireNonNull(lane.counter()))))
                .toList();
        if (clocks.isEmpty()) {
            return members.isEmpty() ? List.of() : List.of(Finding.unchecked(NAME, Message.of("rule.record_clock")));
        }
        return clocks.stream()
                .max(Comparator.comparingDouble(drop -> drop.lostNs))
                .filter(worst -> worst.place != null && facts.isNoticeable(Math.round(worst.lostNs)))
                .map(worst -> {
                    Finding finding = new Finding(
                            NAME,
                            Finding.Status.FOUND,
                            Math.round(worst.lostNs),
                            Message.of(
                                    "rule.clock_drop.found",
                                    worst.member.rankTitle(),
                                    Math.round(worst.clock.lowest()),
                                    Math.round(worst.clock.highest())),
                            List.of(Message.of("rule.ceiling")),
                            Message.of("rule.clock_drop.remedy"),
                            worst.place);
                    return facts.isStragglerByComputing(worst.member.rankTitle())
                            ? finding.pricedElsewhere(Message.of("rule.clock_drop.straggler"))
                            : finding;
                })
                .stream()
                .toList();
    }

    private static Drop dropOf(RunAnalysis run, StoredRun.Member member, CounterSeries clock) {
        Drop drop = new Drop(member, clock.range());
        double highest = drop.clock.highest();
        if (drop.clock.lowest() < LOW * highest) {
            CaptureAnalysis.visit(member.open(), run.optionsFor(member), (task, strings, step) -> {
                double share = clock.valueAt(task.startNs()) / highest;
                if (task.isKernel()
                        && share < LOW
                        && share > 0
                        && step != null
                        && run.includesStep(member, step.step.label)) {
                    double lostNs = (double) task.get(Tasks.DURATION_NS) * (1 - share);
                    drop.lostNs += lostNs;
                    if (lostNs > drop.mostNs) {
                        drop.mostNs = lostNs;
                        drop.place = new Finding.TimelineLocation(
                                member,
                                step.step.label,
                                new TimeSpan(task.startNs(), task.endNs()).shifted(run.shiftOf(member)),
                                task.getInt(Tasks.SLICE));
                    }
                }
            });
        }
        return drop;
    }
}
