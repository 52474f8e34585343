package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.ranks.CollectiveWait;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rank that the others wait for in their collectives. */
final class StragglerRule implements FindingRule {
    private static final String NAME = "straggler";
    private static final int NAMED_RANKS = 4;

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<Finding> findings =
                Stream.concat(captured(facts), uncaptured(facts)).toList();
        if (!findings.isEmpty()) {
            return findings;
        }
        if (facts.stragglers().worst() == null) {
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

    private static Stream<Finding> captured(RunFacts facts) {
        Stragglers stragglers = facts.stragglers();
        RankWaits.Rank worst = stragglers.late().isEmpty()
                ? stragglers.worst()
                : stragglers.late().get(0);
        long atStakeNs = stragglers.gainNs();
        if (worst == null || !facts.matters(atStakeNs)) {
            return Stream.empty();
        }
        long causedNs = requireNonNull(worst.waits().causedNs());
        long allNs = facts.waitsOfAll().ranks().stream()
                .mapToLong(rank -> requireNonNullElse(rank.waits().causedNs(), 0L))
                .sum();
        StepRow<CollectiveWait> example = worst.waits().worstCaused().orElseThrow();
        List<Message> evidence = new ArrayList<>(List.of(Message.of(
                "findings.straggler.evidence",
                worst.waits().paired(),
                worst.rankCaptures().title(),
                requireNonNull(worst.waits().cameLast()),
                Message.percent((double) causedNs / (double) allNs),
                Bucket.shorten(example.figures().name()))));
        Predicate<RankWaits.Rank> waitedFor =
                rank -> 10 * requireNonNull(rank.waits().causedNs()) >= causedNs;
        if (!stragglers.late().stream().allMatch(waitedFor)) {
            evidence.add(Message.of(
                    "findings.straggler.almost",
                    titlesOf(stragglers.late().stream().filter(waitedFor.negate()))));
        }
        if (!stragglers.late().isEmpty()) {
            HostBoundRule.longestGapOf(facts, RunFacts.rankTitleOf(example), atStakeNs * 3 / 4)
                    .ifPresent(gap -> evidence.add(Message.of("findings.straggler.host", gap)));
        }
        int missing = facts.waits().missingRanks();
        if (missing > 0) {
            evidence.add(Message.of("findings.straggler.doubt", missing));
        }
        return Stream.of(
                !stragglers.late().isEmpty()
                        ? new Finding(
                                NAME,
                                Finding.Status.FOUND,
                                atStakeNs,
                                Message.of(
                                        missing > 0 ? "findings.straggler.found_among" : "findings.straggler.found",
                                        Message.duration(atStakeNs),
                                        titlesOf(stragglers.late().stream().filter(waitedFor))),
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
        long waitingNs = facts.stragglers().uncapturedNs();
        return facts.waitsOfAll().ranks().stream()
                .map(RankWaits.Rank::waits)
                .filter(sum -> sum.unexplainedNs() != null)
                .min(Comparator.comparingLong(sum -> requireNonNull(sum.unexplainedNs())))
                .filter(sum -> facts.matters(waitingNs))
                .stream()
                .map(sum -> {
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

    private static Message titlesOf(Stream<RankWaits.Rank> ranks) {
        return Message.firstOf(ranks.map(rank -> rank.rankCaptures().title()).toList(), NAMED_RANKS);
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
