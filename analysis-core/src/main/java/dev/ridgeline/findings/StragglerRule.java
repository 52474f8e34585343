package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.ranks.CollectiveWait;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rank that the others wait for in their collectives. */
final class StragglerRule implements FindingRule {
    private static final String NAME = "straggler";
    private static final String EXPERT_LOAD = "expert_load";
    private static final int NAMED_RANKS = 4;
    private static final int EXPLAINED_RANKS = 8;

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<Finding> findings = Stream.concat(captured(facts), uncaptured(facts))
                // With roles, no straggler would also take away what other findings are about.
                .map(finding -> !facts.roles().isEmpty()
                        ? finding
                        : finding.remediedBy(Change.of(
                                finding.rule().equals(EXPERT_LOAD)
                                        ? Change.Removal.NO_IMBALANCE
                                        : Change.Removal.NO_STRAGGLER)))
                .toList();
        if (!findings.isEmpty()) {
            return findings;
        }
        if (facts.stragglers().worst() == null && facts.pairsRanks()) {
            return List.of(Finding.cannotTell(
                    NAME, Message.of("findings.straggler.no_peers"), Message.of("findings.straggler.record_peers")));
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
        RankWaits.Rank worst = stragglers.worst();
        if (worst == null || !facts.matters(stragglers.gainNs())) {
            return Stream.empty();
        }
        if (stragglers.late().isEmpty()) {
            return Stream.of(new Finding(
                    NAME,
                    Finding.Status.FOUND,
                    stragglers.gainNs(),
                    Message.of("findings.straggler.turns", Message.duration(stragglers.gainNs())),
                    Stream.concat(Stream.of(lateness(facts, worst)), doubt(facts))
                            .toList(),
                    Message.of("findings.straggler.jitter"),
                    Finding.TimelineLocation.ofWaiting(
                            facts, worst.waits().worstCaused().orElseThrow())));
        }
        List<Stragglers.Late> late = stragglers.late();
        if (!facts.jobOfAll().hasSubgroups()) {
            long causedNs = requireNonNull(late.get(0).rank().waits().causedNs());
            Map<Boolean, List<Stragglers.Late>> waitedFor = late.stream()
                    .collect(Collectors.partitioningBy(
                            each -> 10 * requireNonNull(each.rank().waits().causedNs()) >= causedNs));
            List<Stragglers.Late> almost = requireNonNull(waitedFor.get(false));
            return Stream.of(findingOf(
                    facts,
                    requireNonNull(waitedFor.get(true)),
                    almost.isEmpty()
                            ? Optional.empty()
                            : Optional.of(Message.of("findings.straggler.almost", titlesOf(almost)))));
        }
        // Each cause has a finding of its own. The delays run side by side, so only the longest is priced.
        List<Stragglers.Late> explained = late.subList(0, Math.min(EXPLAINED_RANKS, late.size()));
        return Lists.groupBy(explained, each -> facts.causeOf(each).kind()).values().stream()
                .map(alike -> {
                    boolean isWorst = alike.contains(late.get(0));
                    Finding finding = findingOf(
                            facts,
                            isWorst ? Lists.concat(alike, late.subList(explained.size(), late.size())) : alike,
                            TracedStragglers.spreadOf(facts, alike.get(0)));
                    return isWorst ? finding : finding.pricedElsewhere(Message.of("findings.straggler.behind"));
                });
    }

    /** @param late the worst first */
    private static Finding findingOf(RunFacts facts, List<Stragglers.Late> late, Optional<Message> others) {
        Stragglers.Late worst = late.get(0);
        DelayCause cause = facts.causeOf(worst);
        Message lost = Message.duration(worst.gainNs());
        boolean ofExperts = cause.kind() == DelayCause.Kind.EXPERT_LOAD;
        return new Finding(
                ofExperts ? EXPERT_LOAD : NAME,
                Finding.Status.FOUND,
                worst.gainNs(),
                ofExperts
                        ? Message.of("findings.straggler.experts", lost, titlesOf(late))
                        : Message.of(
                                facts.waits().missingRanks() > 0
                                        ? "findings.straggler.found_among"
                                        : "findings.straggler.found",
                                lost,
                                titlesOf(late)),
                Stream.of(
                                Stream.of(lateness(facts, worst.rank())),
                                cause.evidence().stream(),
                                others.stream(),
                                doubt(facts))
                        .flatMap(part -> part)
                        .toList(),
                cause.remedy(),
                Finding.TimelineLocation.ofWaiting(
                        facts, worst.rank().waits().worstCaused().orElseThrow()));
    }

    private static Message lateness(RunFacts facts, RankWaits.Rank rank) {
        long allNs = facts.waitsOfAll().ranks().stream()
                .mapToLong(each -> requireNonNullElse(each.waits().causedNs(), 0L))
                .sum();
        return Message.of(
                "findings.straggler.evidence",
                rank.waits().paired(),
                rank.rankCaptures().title(),
                requireNonNull(rank.waits().cameLast()),
                Message.percent((double) requireNonNull(rank.waits().causedNs()) / (double) allNs),
                Bucket.shorten(
                        rank.waits().worstCaused().orElseThrow().figures().name()));
    }

    private static Stream<Message> doubt(RunFacts facts) {
        int missing = facts.waits().missingRanks();
        return missing > 0 ? Stream.of(Message.of("findings.straggler.doubt", missing)) : Stream.empty();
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
                            Finding.TimelineLocation.ofWaiting(facts, example));
                });
    }

    private static Message titlesOf(List<Stragglers.Late> late) {
        return Message.firstOf(
                late.stream()
                        .map(each -> each.rank().rankCaptures().title())
                        .distinct()
                        .toList(),
                NAMED_RANKS);
    }

    private static Message recordAll() {
        return Message.of("findings.straggler.record");
    }
}
