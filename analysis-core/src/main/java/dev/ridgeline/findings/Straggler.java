package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.Wait;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.StepRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A rank that the others wait for in their collectives. */
final class Straggler implements Rule {
    private static final String NAME = "straggler";

    @Override
    public List<Finding> judge(Facts facts) {
        List<RankWaits.Rank> paired = facts.waitsOfAll.ranks().stream()
                .filter(rank -> rank.waits().paired() > 0)
                .toList();
        List<Finding> findings =
                Stream.concat(captured(facts, paired), uncaptured(facts)).toList();
        if (!findings.isEmpty()) {
            return findings;
        }
        if (paired.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME,
                    Phrase.of(
                            "straggler.unknown",
                            "No collective is seen from two ranks, so a straggler would not show."),
                    recordAll()));
        }
        return List.of(
                facts.waits.missingRanks() > 0
                        ? Finding.cannotTell(
                                NAME,
                                Phrase.of(
                                        "straggler.partly",
                                        "No captured rank holds the others up, but at least %s more were not captured.",
                                        facts.waits.missingRanks()),
                                recordAll())
                        : Finding.fine(NAME, Phrase.of("straggler.fine", "No rank holds the others up.")));
    }

    private static Stream<Finding> captured(Facts facts, List<RankWaits.Rank> paired) {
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
        StepRow<Wait> example = worst.waits().worstCaused().orElseThrow();
        List<Phrase> evidence = new ArrayList<>(List.of(Phrase.of(
                "straggler.evidence",
                "Of %s paired collectives, %s came last to %s and caused %s of all waiting, the longest in %s.",
                worst.waits().paired(),
                worst.seat().title(),
                requireNonNull(worst.waits().cameLast()),
                Units.percent((double) causedNs / (double) allNs),
                Bucket.shorten(example.figures().name()))));
        if (facts.waits.missingRanks() > 0) {
            evidence.add(Phrase.of(
                    "straggler.doubt",
                    "At least %s ranks were not captured, and one of them may be later still.",
                    facts.waits.missingRanks()));
        }
        return Stream.of(
                standsOut
                        ? new Finding(
                                NAME,
                                Finding.Status.FOUND,
                                atStakeNs,
                                Phrase.of(
                                        "straggler.found",
                                        "The other ranks each wait %s for %s.",
                                        Units.duration(atStakeNs),
                                        worst.seat().title()),
                                evidence,
                                example.figures().betweenStages()
                                        ? Phrase.of(
                                                "straggler.pipeline",
                                                "That is the pipeline's bubble. Use more micro-batches, or move layers off that stage.")
                                        : Phrase.of(
                                                "straggler.remedy",
                                                "See what it does before that collective: data loading, a busy host, longer inputs or a slow device."),
                                placeOf(example))
                        : new Finding(
                                NAME,
                                Finding.Status.FOUND,
                                atStakeNs,
                                Phrase.of(
                                        "straggler.turns",
                                        "The ranks take turns being late, which costs each %s.",
                                        Units.duration(atStakeNs)),
                                evidence,
                                Phrase.of(
                                        "straggler.jitter",
                                        "Even out the batches, bind each process to its own cores, and look for garbage collection."),
                                placeOf(example)));
    }

    private static Stream<Finding> uncaptured(Facts facts) {
        return facts.waitsOfAll.ranks().stream()
                .map(RankWaits.Rank::waits)
                .filter(sum -> sum.unexplainedNs() != null)
                .min(Comparator.comparingLong(sum -> requireNonNull(sum.unexplainedNs())))
                .filter(sum -> facts.matters(requireNonNull(sum.unexplainedNs())))
                .stream()
                .map(sum -> {
                    long waitingNs = requireNonNull(sum.unexplainedNs());
                    StepRow<Wait> example = sum.worstUnexplained().orElseThrow();
                    return new Finding(
                            NAME,
                            Finding.Status.FOUND,
                            waitingNs,
                            Phrase.of(
                                    "straggler.uncaptured",
                                    "Every captured rank waits at least %s, probably for a rank that was not captured.",
                                    Units.duration(waitingNs)),
                            List.of(Phrase.of(
                                    "straggler.beyond",
                                    "That time is neither transfer nor waiting for a captured rank. %s alone lasts %s.",
                                    Bucket.shorten(example.figures().name()),
                                    Units.duration(example.figures().span().durationNs()))),
                            recordAll(),
                            placeOf(example));
                });
    }

    private static Phrase recordAll() {
        return Phrase.of("straggler.record", "Record the same steps on every rank.");
    }

    private static Finding.Place placeOf(StepRow<Wait> row) {
        return new Finding.Place(
                CaptureStep.of(row).member(),
                row.step(),
                row.figures().span(),
                row.figures().slice());
    }
}
