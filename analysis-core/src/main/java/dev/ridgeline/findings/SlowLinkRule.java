package dev.ridgeline.findings;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.CollectiveReader;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A link that is much slower than its peers. */
final class SlowLinkRule implements FindingRule {
    static final String NAME = "slow_link";

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<LinkBandwidth> compared =
                facts.links().stream().filter(link -> link.usual() != null).toList();
        if (compared.isEmpty()) {
            return List.of(
                    Finding.cannotTell(NAME, Message.of("findings.link.unknown"), Message.of("findings.link.record")));
        }
        List<LinkBandwidth> slow =
                compared.stream().filter(LinkBandwidth::isSlow).toList();
        if (slow.isEmpty()) {
            return List.of(Finding.fine(NAME, "findings.link.fine", compared.size()));
        }
        LinkBandwidth worst = slow.get(0);
        Message share = Message.percent(worst.bandwidth() / requireNonNull(worst.usual()));
        return List.of(new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        Math.min(worst.lostNs(), exposedNs(facts)),
                        worst.global()
                                ? Message.of("findings.link.found", worst.from(), worst.to(), share)
                                : Message.of(
                                        "findings.link.found_within", worst.from(), worst.to(), share, worst.group()),
                        slow.stream()
                                .limit(3)
                                .map(link -> Message.of(
                                        "findings.link.evidence",
                                        link.from(),
                                        link.to(),
                                        link.group(),
                                        link.transport(),
                                        rate(link.bandwidth()),
                                        rate(requireNonNull(link.usual())),
                                        Message.bytes(link.bytes())))
                                .toList(),
                        Message.of("findings.link.remedy"),
                        worst.global() ? placeOf(facts, worst) : null)
                .remediedBy(mended(facts, slow)));
    }

    /** A group goes at the pace of its slowest link. */
    private static @Nullable Change mended(RunFacts facts, List<LinkBandwidth> slow) {
        Set<String> used = facts.jobOfAll().groups().stream()
                .flatMap(group -> Stream.ofNullable(group.id))
                .collect(Collectors.toSet());
        Map<String, Double> speeds = slow.stream()
                .collect(Collectors.toMap(
                        LinkBandwidth::id, link -> requireNonNull(link.usual()) / link.bandwidth(), Math::max));
        return used.containsAll(speeds.keySet()) ? Change.ofGroupSpeeds(speeds) : null;
    }

    /** A faster link gains no more than the communication that is exposed, on the rank that waits least. */
    private static long exposedNs(RunFacts facts) {
        return Lists.groupBy(facts.steps().rows(), RunFacts::rankTitleOf).values().stream()
                .mapToLong(rows -> rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.figures().times()))
                        .mapToLong(StepFigures::notOverlappedNs)
                        .sum())
                .min()
                .orElse(0);
    }

    /** The collective of the sending rank that transferred longest. */
    private static Finding.@Nullable TimelineLocation placeOf(RunFacts facts, LinkBandwidth link) {
        return facts.waits().ranks().stream()
                .map(RankWaits.Rank::rankCaptures)
                .filter(rankCaptures -> Objects.equals(rankCaptures.rank(), link.from()))
                .flatMap(rankCaptures -> new CollectiveReader().read(rankCaptures).stream())
                .max(comparingLong(CollectiveCall::transitNs).thenComparingLong(call -> call.endNs() - call.startNs()))
                .map(call -> Finding.TimelineLocation.of(facts.run, call))
                .orElse(null);
    }

    private static String rate(double gigabytesPerSecond) {
        return String.format(Locale.ROOT, "%.1f", gigabytesPerSecond);
    }
}
