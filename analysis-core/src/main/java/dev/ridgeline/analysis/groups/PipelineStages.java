package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.Match;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.store.RankCaptures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which ranks form a pipeline, and in which order: as recorded, or else as their sends show. */
public final class PipelineStages {
    /** Each with its ranks from the first stage to the last, captured or not. */
    public final List<List<Integer>> pipelines;

    public final boolean inferred;
    private final Map<Integer, List<Integer>> pipelineOfRank = new HashMap<>();

    PipelineStages(RecordedGroups recorded, List<RankCaptures> ranks, Map<JobGroup, List<Match>> sends) {
        List<List<Integer>> stated = recorded.all.stream()
                .filter(group -> group.axis() == ParallelAxis.PIPELINE)
                .map(CommunicationGroup::ranks)
                .distinct()
                .toList();
        pipelines = (stated.isEmpty() ? infer(ranks, sends) : stated)
                .stream()
                        .filter(stages -> stages.size() > 1)
                        .sorted(Comparator.comparing(stages -> stages.get(0)))
                        .toList();
        inferred = stated.isEmpty() && !pipelines.isEmpty();
        pipelines.forEach(stages -> stages.forEach(rank -> pipelineOfRank.putIfAbsent(rank, stages)));
    }

    /** From 0; null for a rank that is in no known pipeline. */
    public @Nullable Integer stageOf(@Nullable Integer rank) {
        List<Integer> stages = pipelineOfRank.get(rank);
        return stages == null ? null : stages.indexOf(rank);
    }

    /** Whether some of the ranks are different stages. */
    boolean areMixedIn(List<Integer> ranks) {
        return ranks.stream()
                        .flatMap(rank -> Stream.ofNullable(stageOf(rank)))
                        .distinct()
                        .limit(2)
                        .count()
                > 1;
    }

    /** A chain in order of rank, in which each one waits for its first message. A ring of equals does not wait so. */
    private static List<List<Integer>> infer(List<RankCaptures> ranks, Map<JobGroup, List<Match>> sends) {
        Map<Integer, Match> firstToNext = new TreeMap<>();
        Set<Integer> withUnknownPartner = new HashSet<>();
        sends.forEach((group, matches) -> {
            if (group.recordedAxis() == null) {
                Lists.groupBy(matches, match -> match.lowestRank).forEach((rank, own) -> {
                    List<Match> paired =
                            own.stream().filter(match -> match.ranks == 2).toList();
                    if (4 * paired.size() < 3 * own.size()) {
                        withUnknownPartner.add(rank);
                    }
                    paired.forEach(match -> firstToNext.merge(
                            rank, match, BinaryOperator.minBy(Comparator.comparingLong(each -> each.lastStartNs))));
                });
            }
        });
        Set<Integer> later =
                firstToNext.values().stream().map(match -> match.highestRank).collect(Collectors.toSet());
        List<List<Integer>> chains = new ArrayList<>();
        for (int first : firstToNext.keySet()) {
            List<Match> links = Stream.iterate(
                            firstToNext.get(first), Objects::nonNull, link -> firstToNext.get(link.highestRank))
                    .toList();
            List<Integer> places = Stream.concat(
                            Stream.of(first), links.stream().map(link -> link.highestRank))
                    .toList();
            if (!later.contains(first)
                    && links.stream()
                            .allMatch(link -> link.lastRank == link.lowestRank && link.causedNs > link.shortestNs)
                    && places.stream()
                            .noneMatch(place -> withUnknownPartner.contains(place)
                                    || ranks.get(place).rank() == null)) {
                chains.add(places.stream()
                        .map(place -> requireNonNull(ranks.get(place).rank()))
                        .toList());
            }
        }
        return chains;
    }
}
