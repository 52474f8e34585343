package dev.ridgeline.analysis.clocks;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.CollectiveKey;
import dev.ridgeline.analysis.collectives.CollectiveReader;
import dev.ridgeline.model.Lists;
import dev.ridgeline.store.ClockOffset;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a run's ranks on the clock of the lowest-numbered one, each by the collectives that it shares with those already aligned. */
public final class ClockAlignment {
    /** Ranks of one host share its clock, unless they differ by more than this. */
    private static final long SAME_HOST_NS = 1_000_000;

    /** A clock that one or more ranks read. */
    private record SharedClock(@Nullable String host, long offsetNs) {}

    private final CollectiveReader reader = new CollectiveReader();
    private final Map<CollectiveKey, ClockOffsetSearch.Ends> known = new HashMap<>();
    private final List<SharedClock> sources = new ArrayList<>();
    private final Map<String, ClockOffset> clocks = new HashMap<>();

    private ClockAlignment() {}

    /** Estimates and stores the run's clocks, if a capture has joined it since that was last done. Returns whether one had. */
    public static boolean update(Workspace workspace, String name) {
        Optional<StoredRun> stale = workspace
                .findRun(name)
                .filter(run ->
                        run.members().stream().anyMatch(member -> member.clock().pairs() == null));
        stale.ifPresent(run -> workspace.setClocks(name, new ClockAlignment().estimate(RankCaptures.allOf(run))));
        return stale.isPresent();
    }

    private Map<String, ClockOffset> estimate(List<RankCaptures> allRanks) {
        if (allRanks.size() == 1) {
            set(allRanks.get(0), new ClockOffset(0, null, 0));
            return clocks;
        }
        List<UnalignedRank> waiting = new ArrayList<>();
        for (RankCaptures rankCaptures : allRanks) {
            List<CollectiveCall> calls = synchronizingCalls(rankCaptures);
            if (known.isEmpty()) {
                addReferenceRank(rankCaptures, calls);
            } else if (!align(rankCaptures, calls)) {
                waiting.add(new UnalignedRank(
                        rankCaptures,
                        calls.stream()
                                .map(CollectiveCall::key)
                                .distinct()
                                .collect(Collectors.toMap(key -> key, this::knownEnds))));
            }
        }
        while (!waiting.isEmpty()) {
            // A rank that shares nothing with the lowest may share a group with one that has been aligned since.
            if (!waiting.removeIf(this::tryAgain)) {
                RankCaptures next = waiting.remove(0).rankCaptures;
                addReferenceRank(next, synchronizingCalls(next));
            }
        }
        return clocks;
    }

    /** @param tried for each of its collective keys, how many ends were known when it was last tried */
    private record UnalignedRank(RankCaptures rankCaptures, Map<CollectiveKey, Integer> tried) {}

    private boolean tryAgain(UnalignedRank rank) {
        boolean knowsMore = rank.tried.entrySet().stream().anyMatch(key -> knownEnds(key.getKey()) > key.getValue());
        rank.tried.replaceAll((key, ends) -> knownEnds(key));
        return knowsMore && align(rank.rankCaptures, synchronizingCalls(rank.rankCaptures));
    }

    /** No shared collective links this rank to the earlier ones, so it keeps its host's offset, or none. */
    private void addReferenceRank(RankCaptures rankCaptures, List<CollectiveCall> calls) {
        String host = hostOf(rankCaptures);
        long offsetNs = sources.stream()
                .filter(source -> host != null && host.equals(source.host))
                .mapToLong(SharedClock::offsetNs)
                .findFirst()
                .orElse(0);
        sources.add(new SharedClock(host, offsetNs));
        set(rankCaptures, new ClockOffset(offsetNs, null, 0));
        recordEndTimes(calls, offsetNs);
    }

    private boolean align(RankCaptures rankCaptures, List<CollectiveCall> calls) {
        List<CollectiveCall> shared =
                calls.stream().filter(call -> known.containsKey(call.key())).toList();
        Optional<ClockOffsetSearch.Fit> found =
                shared.isEmpty() ? Optional.empty() : new ClockOffsetSearch(known, shared).best();
        found.ifPresent(fit -> {
            long offsetNs = sourceOf(hostOf(rankCaptures), fit).offsetNs;
            set(
                    rankCaptures,
                    new ClockOffset(
                            offsetNs, Math.max(fit.residualNs(), Math.abs(fit.offsetNs() - offsetNs)), fit.pairs()));
            recordEndTimes(calls, offsetNs);
        });
        return found.isPresent();
    }

    /** Ranks that already agree get one offset, so that what they recorded of each other stays as it is. */
    private SharedClock sourceOf(@Nullable String host, ClockOffsetSearch.Fit fit) {
        for (SharedClock source : sources) {
            long agreementNs = host != null && host.equals(source.host) ? SAME_HOST_NS : ClockOffsetSearch.AGREEMENT_NS;
            if (Math.abs(fit.offsetNs() - source.offsetNs) <= Math.max(agreementNs, 2 * fit.residualNs())) {
                return source;
            }
        }
        sources.add(new SharedClock(host, fit.offsetNs()));
        return sources.get(sources.size() - 1);
    }

    /** The first rank may have recorded only some of the steps, so a later one adds those before and after them. */
    private void recordEndTimes(List<CollectiveCall> calls, long offsetNs) {
        Lists.groupBy(calls, CollectiveCall::key)
                .forEach((key, own) -> known.merge(
                        key,
                        new ClockOffsetSearch.Ends(
                                own.stream()
                                        .mapToLong(call -> call.endNs() + offsetNs)
                                        .toArray(),
                                own.stream()
                                        .<@Nullable String>map(CollectiveCall::step)
                                        .toList()),
                        ClockOffsetSearch.Ends::extendedBy));
    }

    private int knownEnds(CollectiveKey key) {
        return known.containsKey(key) ? known.get(key).timesNs().length : 0;
    }

    private List<CollectiveCall> synchronizingCalls(RankCaptures rankCaptures) {
        return reader.read(rankCaptures).stream()
                .filter(call -> call.key().synchronizes())
                .toList();
    }

    private void set(RankCaptures rankCaptures, ClockOffset clock) {
        rankCaptures.members().forEach(member -> clocks.put(member.id(), clock));
    }

    private static @Nullable String hostOf(RankCaptures rankCaptures) {
        return rankCaptures.members().get(0).open().manifest().host();
    }
}
