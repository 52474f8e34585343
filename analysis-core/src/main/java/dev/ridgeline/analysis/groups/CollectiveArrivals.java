package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.Match;
import dev.ridgeline.store.RankCaptures;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One collective, or a send with its receive, and when each of the chosen ranks came to it. */
public final class CollectiveArrivals {
    public final GroupTraffic group;
    public final Traffic traffic = new Traffic();

    /** The part of the lowest of those ranks. */
    public final CollectiveCall first;

    public final @Nullable String step;

    /** Of all captured ranks; null if no other one took part. */
    public final @Nullable RankCaptures last;

    /** A rank without a number is null. */
    public final List<@Nullable Integer> ranks = new ArrayList<>(2);

    /** From the run's origin, in the order of the ranks. */
    public final LongArrayList arrivalsNs = new LongArrayList(2);

    private CollectiveArrivals(GroupTraffic group, RankCall call, @Nullable RankCaptures last) {
        this.group = group;
        this.first = call.call();
        this.step = call.step() == null ? null : call.step().step();
        this.last = last;
    }

    /** Those of the groups, in order of the first arrival. */
    public static List<CollectiveArrivals> allOf(JobCollectives job, List<GroupTraffic> groups) {
        Map<JobGroup, GroupTraffic> wanted =
                groups.stream().collect(Collectors.toMap(group -> group.group, group -> group));
        Set<String> ranks = groups.stream()
                .flatMap(group -> group.group.captured.stream())
                .map(RankCaptures::key)
                .collect(Collectors.toSet());
        Map<Match, CollectiveArrivals> rows = new LinkedHashMap<>();
        job.chosenRanks()
                .filter(place -> ranks.contains(job.ranks.get(place).key()))
                .forEach(place -> job.callsOf(place).stream()
                        .filter(call -> call.isChosen() && wanted.containsKey(call.group()))
                        .forEach(call -> {
                            CollectiveArrivals row = rows.computeIfAbsent(
                                    call.match(),
                                    match -> new CollectiveArrivals(
                                            requireNonNull(wanted.get(call.group())),
                                            call,
                                            match.ranks > 1 ? job.ranks.get(match.lastRank) : null));
                            row.traffic.add(place, call);
                            row.ranks.add(job.ranks.get(place).rank());
                            row.arrivalsNs.add(call.call().startNs()
                                    + job.run.shiftOf(call.call().member()));
                        }));
        return rows.values().stream()
                .map(row -> Map.entry(row.startNs(), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    public long startNs() {
        return arrivalsNs.longStream().min().orElseThrow();
    }

    /** How long after the first rank each one came. */
    public List<Long> latenessNs() {
        long firstNs = startNs();
        return arrivalsNs
                .longStream()
                .map(arrivalNs -> arrivalNs - firstNs)
                .boxed()
                .toList();
    }
}
