package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.ranks.RankWaits;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which captured ranks hold the others up, and what the job would gain if they did not.
 *
 * @param worst the rank that caused the most waiting; null if no collectives are paired
 * @param late none if the ranks take turns
 * @param uncapturedNs the further gain if nobody waited for ranks that were not captured
 */
record Stragglers(RankWaits.@Nullable Rank worst, List<Late> late, long gainNs, long uncapturedNs) {
    /** Of the range between the latest rank and the earliest. */
    private static final double ABOUT_AS_LATE = 0.15;

    /**
     * @param peer a rank that does the same work in good time
     * @param role in which it is late; null for all
     */
    record Late(
            RankWaits.Rank rank,
            RankWaits.Rank peer,
            @Nullable String role,
            long gainNs) {}

    static Stragglers of(RunFacts facts) {
        long uncapturedNs = facts.waitsOfAll().ranks().stream()
                .filter(rank -> rank.waits().unexplainedNs() != null)
                .mapToLong(rank -> rank.cost().forAllNs() - rank.cost().forCapturedNs())
                .min()
                .orElse(0);
        return facts.jobOfAll().hasSubgroups()
                ? TracedStragglers.of(facts, uncapturedNs)
                : inOneGroup(facts.waitsOfAll(), facts::matters, uncapturedNs);
    }

    /** Where all ranks meet in every collective, the one that comes late is the cause. */
    private static Stragglers inOneGroup(RankWaits waits, LongPredicate matters, long uncapturedNs) {
        List<RankWaits.Rank> paired =
                waits.ranks().stream().filter(rank -> rank.waits().paired() > 0).toList();
        RankWaits.Rank worst = paired.isEmpty() ? null : paired.get(0);
        List<RankWaits.Rank> peers = paired.stream()
                .filter(rank -> rank.waits().waitedFor(requireNonNull(worst).rankCaptures()))
                .toList();
        long mostNs = peers.stream().mapToLong(Stragglers::costOf).max().orElse(0);
        // A late rank is one that waiting costs little.
        List<RankWaits.Rank> byCost = peers.stream()
                .sorted(Comparator.comparingLong(Stragglers::costOf))
                .toList();
        long leastNs = byCost.isEmpty() ? 0 : costOf(byCost.get(0));
        List<RankWaits.Rank> late = byCost.stream()
                .takeWhile(rank -> 2 * costOf(rank) < mostNs
                        && (!matters.test(costOf(rank) - leastNs)
                                || (double) (costOf(rank) - leastNs) < ABOUT_AS_LATE * (double) (mostNs - leastNs)))
                .toList();
        List<RankWaits.Rank> others = byCost.subList(late.size(), byCost.size());
        // Of two ranks one always causes half, so standing out takes twice the others' mean.
        boolean standOut = !late.isEmpty() && meanCausedNs(late) >= 2 * meanCausedNs(others);
        // The job then goes at the pace of the slowest of the rest.
        long gainNs = (standOut ? others : peers)
                .stream().mapToLong(Stragglers::costOf).min().orElse(0);

        return new Stragglers(
                worst,
                standOut
                        ? paired.stream()
                                .filter(Set.copyOf(late)::contains)
                                .map(rank -> new Late(rank, others.get(others.size() / 2), null, gainNs))
                                .toList()
                        : List.of(),
                gainNs,
                uncapturedNs);
    }

    private static long costOf(RankWaits.Rank rank) {
        return rank.cost().forCapturedNs();
    }

    private static double meanCausedNs(List<RankWaits.Rank> ranks) {
        return ranks.stream()
                .mapToLong(rank -> requireNonNull(rank.waits().causedNs()))
                .average()
                .orElse(0);
    }
}
