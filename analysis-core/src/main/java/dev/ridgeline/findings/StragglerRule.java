package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.ranks.CollectiveWait;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A rank that the others wait for in their collectives. */
final class StragglerRule implements FindingRule {
    private static final String NAME = "straggler";

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<RankWaits.Rank> paired = facts.waitsOfAll().ranks().stream()
                .filter(rank -> rank.waits().paired() > 0)
                .toList();
        List<Finding> findings =
                Stream.concat(captured(facts, paired), uncaptured(facts)).toList();
        if (!findings.isEmpty()) {
            return findings;
        }
        if (paired.isEmpty()) {
            return List.of(Finding.cannotTell(NAME, Message.of("findings.straggler.unknown"), recordAll()));
        }
        return List.of(
                facts.waits().missingRanks() > 0
                        ? Finding.cannotTell(
                                NAME,
                                Message.of(
                                        "findings.straggler.partly",
                                        facts.waits().missingRanks()),
                                recordAll())
                        : Finding.fine(NAME, "findings.straggler.fine"));
    }

    private static Stream<Finding> captured(RunFacts facts, List<RankWaits.Rank> paired) {
        if (paired.isEmpty()) {
            return Stream.empty();
        }
        RankWaits.Rank worst = paired.get(0);
        long causedNs = requireNonNull(worst.waits().causedNs());
        long allNs = paired.stream()
                .mapToLong(rank -> requireNonNull(rank.waits().causedNs()))
                .sum();
        long others = Math.max(1, paired.size() - 1);
        // Of two ranks one always has half, so standing out takes twice the others' mean too.
        boolean standsOut = causedNs * others >= 2 * (allNs - causedNs) && 4 * causedNs >= allNs;
        long atStakeNs = standsOut ? causedNs / others : allNs / paired.size();
        if (!facts.matters(atStakeNs)) {
            return Stream.empty();
        }
        StepRow<CollectiveWait> example = worst.waits().worstCaused().orElseThrow();
        List<Message> evidence = new ArrayList<>(List.of(Message.of(
                "findings.straggler.evidence",
                worst.waits().paired(),
                worst.rankCaptures().title(),
                requireNonNull(worst.waits().cameLast()),
                Message.percent((double) causedNs / (double) allNs),
                Bucket.shorten(example.figures().name()))));
        if (facts.waits().missingRanks() > 0) {
            evidence.add(Message.of("findings.straggler.doubt", facts.waits().missingRanks()));
        }
        return Stream.of(
                standsOut
                        ? new Finding(
                                NAME,
                                Finding.Status.FOUND,
                                atStakeNs,
                                Message.of(
                                        "findings.straggler.found",
                                        Message.duration(atStakeNs),
                                        worst.rankCaptures().title()),
                                evidence,
                                Message.of(
                                        example.figures().betweenStages()
                                                ? "findings.straggler.pipeline"
                                                : "findings.straggler.remedy"),
                                placeOf(example))
                        : new Finding(
                                NAME,
                                Finding.Status.FOUND,
                                atStakeNs,
                                Message.of("findings.straggler.turns", Message.duration(atStakeNs)),
                                evidence,
                                Message.of("findings.straggler.jitter"),
                                placeOf(example)));
    }

    private static Stream<Finding> uncaptured(RunFacts facts) {
        return facts.waitsOfAll().ranks().stream()
                .map(RankWaits.Rank::waits)
                .filter(sum -> sum.unexplainedNs() != null)
                .min(Comparator.comparingLong(sum -> requireNonNull(sum.unexplainedNs())))
                .filter(sum -> facts.matters(requireNonNull(sum.unexplainedNs())))
                .stream()
                .map(sum -> {
                    long waitingNs = requireNonNull(sum.unexplainedNs());
                    StepRow<CollectiveWait> example = sum.worstUnexplained().orElseThrow();
                    return new Finding(
                            NAME,
                            Finding.Status.FOUND,
                            waitingNs,
                            Message.of("findings.straggler.uncaptured", Message.duration(waitingNs)),
                            List.of(Message.of(
                                    "findings.straggler.beyond",
                                    Bucket.shorten(example.figures().name()),
                                    Message.duration(example.figures().span().durationNs()))),
                            recordAll(),
                            placeOf(example));
                });
    }

    private static Message recordAll() {
        return Message.of("findings.straggler.record");
    }

    private static Finding.TimelineLocation placeOf(StepRow<CollectiveWait> row) {
        return new Finding.TimelineLocation(
                CaptureStep.of(row).member(),
                row.step(),
                row.figures().span(),
                row.figures().slice());
    }
}
