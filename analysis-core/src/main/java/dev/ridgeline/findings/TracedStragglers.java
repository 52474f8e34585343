package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.WaitTotals;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stragglers where ranks meet in several groups. A rank that comes late to one may have waited in another, so the delay
 * began where a rank needs longer than its peers for its own part of the step: all but its exposed communication.
 */
final class TracedStragglers {
    /** A rank's own time must exceed that of its typical peer by this share. */
    private static final double SLOWER = 0.05;

    private static final int MOST_HOPS = 4;

    /** One rank's steps in one role. */
    private record Load(RankWaits.Rank rank, long ownNs, long amongPeersNs) {}

    private final RunFacts facts;
    private final RankWaits waits;
    private final Map<String, RankWaits.Rank> rankOfCapture = new HashMap<>();
    private final Map<List<Object>, WaitTotals> waitsOfStep = new HashMap<>();

    private TracedStragglers(RunFacts facts) {
        this.facts = facts;
        waits = facts.waitsOfAll();
        waits.ranks()
                .forEach(rank -> rank.rankCaptures().members().forEach(member -> rankOfCapture.put(member.id(), rank)));
        waits.steps().forEach(step -> waitsOfStep.put(CaptureStep.of(step).key(), step.figures()));
    }

    static Stragglers of(RunFacts facts, long uncapturedNs) {
        return new TracedStragglers(facts).find(uncapturedNs);
    }

    /** Whom a rank's delay reaches, group by group. Empty if only one group waits. */
    static Optional<Message> spreadOf(RunFacts facts, Stragglers.Late source) {
        Map<String, List<Map.Entry<RankWaits.Rank, RankWaits.Cause>>> waitingFor = new HashMap<>();
        long leastNs = source.gainNs() / 4;
        Function<RankWaits.Rank, Optional<Integer>> stageOf = rank -> Optional.ofNullable(
                facts.jobOfAll().stages.stageOf(rank.rankCaptures().rank()));
        for (List<RankWaits.Rank> stage :
                Lists.groupBy(facts.waitsOfAll().ranks(), stageOf).values()) {
            // Every stage waits for the others. Only more of that than its peers have is passed on.
            long usualNs = stage.stream()
                    .mapToLong(rank -> rank.waits().betweenStagesNs())
                    .min()
                    .orElseThrow();
            stage.forEach(rank -> rank.causes().stream()
                    .filter(cause -> cause.exposedNs() >= leastNs
                            && (!cause.betweenStages() || rank.waits().betweenStagesNs() - usualNs >= leastNs))
                    .forEach(cause -> waitingFor
                            .computeIfAbsent(cause.late().key(), unseen -> new ArrayList<>())
                            .add(Map.entry(rank, cause))));
        }
        Set<String> reached = facts.stragglers().late().stream()
                .map(late -> late.rank().rankCaptures().key())
                .collect(Collectors.toCollection(HashSet::new));
        List<Message> hops = new ArrayList<>();
        for (List<String> from = List.of(source.rank().rankCaptures().key()); !from.isEmpty(); ) {
            List<Map.Entry<RankWaits.Rank, RankWaits.Cause>> next = from.stream()
                    .flatMap(key -> waitingFor.getOrDefault(key, List.of()).stream())
                    .filter(wait -> reached.add(wait.getKey().rankCaptures().key()))
                    .toList();
            Lists.groupBy(next, wait -> wait.getValue().group().title())
                    .forEach((group, own) -> hops.add(Message.of(
                            "findings.straggler.hop",
                            group,
                            Message.firstOf(
                                    own.stream()
                                            .map(wait -> wait.getKey().rankCaptures())
                                            .sorted(Comparator.comparing(rank -> requireNonNullElse(rank.rank(), 0)))
                                            .map(RankCaptures::title)
                                            .toList(),
                                    3))));
            from = next.stream().map(wait -> wait.getKey().rankCaptures().key()).toList();
        }
        return hops.size() < 2
                ? Optional.empty()
                : hops.stream()
                        .limit(MOST_HOPS)
                        .reduce((one, other) -> Message.of("common.clauses", one, other))
                        .map(path -> Message.of("findings.straggler.spread", path));
    }

    private Stragglers find(long uncapturedNs) {
        List<Stragglers.Late> late = new ArrayList<>();
        RankWaits.Rank worst = null;
        long inTurnsNs = -1;
        for (List<StepRow<StepSummary>> steps : facts.peers().sets().stream()
                .flatMap(TracedStragglers::byReplica)
                .toList()) {
            List<Load> loads = loadsOf(steps);
            long leastNs = loads.stream().mapToLong(Load::amongPeersNs).min().orElse(-1);
            if (loads.size() > 1 && leastNs > inTurnsNs) {
                inTurnsNs = leastNs;
                worst = Collections.max(loads, Comparator.comparingLong(TracedStragglers::longestCausedNs)).rank;
            }
            late.addAll(lateAmong(loads, steps.get(0).role()));
        }
        late.sort(Comparator.comparingLong((Stragglers.Late each) -> -each.gainNs()));
        // A slow rank may cost little only because another is slow too, so they are named together or not at all.
        return late.isEmpty() || !facts.matters(late.get(0).gainNs())
                ? new Stragglers(worst, List.of(), Math.max(0, inTurnsNs), uncapturedNs)
                : new Stragglers(late.get(0).rank(), late, late.get(0).gainNs(), uncapturedNs);
    }

    /** Rollout replicas do not wait for each other. */
    private static Stream<List<StepRow<StepSummary>>> byReplica(List<StepRow<StepSummary>> steps) {
        Map<String, Optional<Integer>> replicas = new HashMap<>();
        return !RoleMap.ROLLOUT.equals(steps.get(0).role())
                ? Stream.of(steps)
                : Lists.groupBy(
                        steps,
                        row -> replicas.computeIfAbsent(
                                row.capture(),
                                id -> Optional.ofNullable(CaptureStep.of(row)
                                        .member()
                                        .open()
                                        .manifest()
                                        .replica())))
                        .values()
                        .stream();
    }

    /** Of the ranks that meet a peer, the quickest first. */
    private List<Load> loadsOf(List<StepRow<StepSummary>> steps) {
        Collection<List<StepRow<StepSummary>>> ranks = Lists.groupBy(
                        steps,
                        row -> requireNonNull(rankOfCapture.get(row.capture()))
                                .rankCaptures()
                                .key())
                .values();
        // A lone step has no gap before it in which a late start would show.
        boolean countsStart = ranks.size() == steps.size()
                && steps.stream().allMatch(row -> row.figures().onDevice() != null);
        long firstNs = countsStart
                ? steps.stream().mapToLong(TracedStragglers::startNs).min().orElseThrow()
                : 0;
        return ranks.stream()
                .map(own -> new Load(
                        requireNonNull(rankOfCapture.get(own.get(0).capture())),
                        own.stream()
                                        .map(row -> requireNonNull(row.figures().times()))
                                        .mapToLong(times -> times.stepNs() - times.notOverlappedNs())
                                        .sum()
                                + (countsStart ? startNs(own.get(0)) - firstNs : 0),
                        own.stream()
                                .mapToLong(row -> requireNonNull(waitsOfStep.get(
                                                CaptureStep.of(row).key()))
                                        .amongPeersNs())
                                .sum()))
                .filter(load -> load.rank.waits().worstCaused().isPresent())
                .sorted(Comparator.comparingLong(Load::ownNs))
                .toList();
    }

    private List<Stragglers.Late> lateAmong(List<Load> loads, @Nullable String role) {
        if (loads.size() < 2) {
            return List.of();
        }
        Load typical = loads.get((loads.size() - 1) / 2);
        Map<Boolean, List<Load>> areSlow = loads.stream()
                .collect(
                        Collectors.partitioningBy(load -> (double) load.ownNs > (1 + SLOWER) * (double) typical.ownNs));
        // Its extra time may hide in a wait for another stage, so it costs no more than its peers have waited.
        long waitedNs =
                Statistics.median(requireNonNull(areSlow.get(false)).stream().mapToLong(Load::amongPeersNs));
        return requireNonNull(areSlow.get(true)).stream()
                .filter(load -> facts.matters(load.ownNs - typical.ownNs))
                .sorted(Comparator.comparingLong(load -> -load.ownNs))
                .map(load -> new Stragglers.Late(
                        load.rank,
                        typical.rank,
                        role,
                        longestCausedNs(load) > 0 ? Math.min(load.ownNs - typical.ownNs, waitedNs) : 0))
                .toList();
    }

    private static long longestCausedNs(Load load) {
        return load.rank.waits().worstCaused().orElseThrow().figures().causedNs();
    }

    private static long startNs(StepRow<StepSummary> row) {
        return requireNonNull(row.figures().onDevice()).startNs()
                + CaptureStep.of(row).member().clockOffsetNs();
    }
}
