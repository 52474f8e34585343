package dev.ridgeline.fusion;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gradients whose data types or groups alternate. Frameworks keep a bucket open for each kind, so these are several
 * lists that share the channel. An end then closes the open bucket of its own kind.
 */
public final class GradientGroups {
    public final Gradients all;
    /** Each list's gradients, by their index among all. */
    private final List<int[]> members;

    private final List<?> kinds;

    private GradientGroups(Gradients all, List<?> kinds, List<?> listOfEach) {
        this.all = all;
        this.kinds = kinds;
        Map<Object, List<Integer>> byKind = IntStream.range(0, kinds.size())
                .boxed()
                .collect(Collectors.groupingBy(listOfEach::get, LinkedHashMap::new, Collectors.toList()));
        members = byKind.values().stream()
                .map(indices -> indices.stream().mapToInt(Integer::intValue).toArray())
                .toList();
    }

    /** One list, unless the kinds alternate. Kinds that come in runs are one list, whose buckets do not cross a change. */
    public static GradientGroups of(Gradients gradients, List<?> kinds) {
        return Gradients.alternate(kinds)
                ? new GradientGroups(gradients, kinds, kinds)
                : new GradientGroups(gradients.ofKinds(kinds), kinds, Collections.nCopies(gradients.count(), 0));
    }

    /** Those gradients alone, numbered from 0. */
    public GradientGroups only(List<Integer> indices) {
        return of(
                new Gradients(
                        indices.stream()
                                .mapToLong(index -> all.bytes(index, index + 1))
                                .toArray(),
                        indices.stream().mapToLong(all::readyNs).toArray()),
                indices.stream().map(kinds::get).toList());
    }

    public boolean areSeveral() {
        return members.size() > 1;
    }

    /** Whether no bucket of a single list would hold two kinds. */
    public boolean keepsKindsApart(List<Integer> ends) {
        return all.keepsKindsApart(ends);
    }

    /** The list with the most bytes, for which a setting that serves all is chosen. */
    public Gradients largest() {
        return members.stream()
                .map(this::list)
                .max(Comparator.comparingLong(list -> list.bytes(0, list.count())))
                .orElseThrow();
    }

    /** The ends that result when each list is cut on its own. */
    public List<Integer> cutEach(Function<Gradients, List<Integer>> rule) {
        return members.stream()
                .flatMap(own -> rule.apply(list(own)).stream().map(end -> own[end]))
                .sorted()
                .toList();
    }

    /** The ends that result when every list is cut at each of these places. */
    public List<Integer> cutAll(List<Integer> places) {
        return members.stream()
                .flatMap(own -> places.stream()
                        .map(place -> Arrays.binarySearch(own, place))
                        .map(at -> at >= 0 ? at : -at - 2)
                        .filter(at -> at >= 0)
                        .map(at -> own[at]))
                .distinct()
                .sorted()
                .toList();
    }

    /** Buckets leave in the order in which they fill. Each list's last gradient closes one, listed or not. */
    public BucketSchedule replay(long[] readyNs, CollectiveCost cost, List<Integer> ends) {
        if (!areSeveral()) {
            return BucketSchedule.replay(readyNs == all.readyTimes() ? all : all.readyAt(readyNs), cost, ends);
        }
        Set<Integer> closing = new HashSet<>(ends);
        SortedMap<Integer, Long> bytesByEnd = new TreeMap<>();
        for (int[] own : members) {
            long bytes = 0;
            for (int index : own) {
                bytes += all.bytes(index, index + 1);
                if (closing.contains(index) || index == own[own.length - 1]) {
                    bytesByEnd.put(index, bytes);
                    bytes = 0;
                }
            }
        }
        Gradients buckets = new Gradients(
                bytesByEnd.values().stream().mapToLong(Long::longValue).toArray(),
                bytesByEnd.keySet().stream().mapToLong(end -> readyNs[end]).toArray());
        BucketSchedule sent = BucketSchedule.replay(buckets, cost, BaselineSplit.NO_FUSION.ends(buckets, cost));
        return new BucketSchedule(List.copyOf(bytesByEnd.keySet()), sent.slots(), sent.finish(), sent.tailNs());
    }

    public BucketSchedule replay(CollectiveCost cost, List<Integer> ends) {
        return replay(all.readyTimes(), cost, ends);
    }

    /** The optimum of one list. Of several, each one's optimum as if it had the channel to itself, which need not be the best. */
    public Optional<BucketSchedule> best(CollectiveCost cost, BucketLimits limits) {
        if (!areSeveral()) {
            return ConstrainedFusionSolver.optimal(all, cost, limits);
        }
        IdentityHashMap<int[], Integer> allowed = new IdentityHashMap<>();
        members.forEach(
                own -> allowed.put(own, ConstrainedFusionSolver.fewestBuckets(list(own), limits.bucketBytes())));
        long spare = (long) limits.buckets()
                - allowed.values().stream().mapToInt(Integer::intValue).sum();
        List<Integer> ends = new ArrayList<>();
        for (int[] own : members.stream()
                .sorted(Comparator.comparingLong(own -> -list(own).bytes(0, own.length)))
                .toList()) {
            int fewest = requireNonNull(allowed.get(own));
            Optional<BucketSchedule> plan = spare < 0
                    ? Optional.empty()
                    : ConstrainedFusionSolver.optimal(list(own), cost, limits.withAtMost((int) (fewest + spare)));
            if (plan.isEmpty()) {
                return plan;
            }
            spare -= plan.get().ends().size() - fewest;
            plan.get().ends().forEach(end -> ends.add(own[end]));
        }
        return Optional.of(replay(cost, ends));
    }

    public int fewestBuckets(long bucketBytes) {
        return members.stream()
                .mapToInt(own -> ConstrainedFusionSolver.fewestBuckets(list(own), bucketBytes))
                .sum();
    }

    private Gradients list(int[] own) {
        return areSeveral()
                ? new Gradients(
                        Arrays.stream(own)
                                .mapToLong(index -> all.bytes(index, index + 1))
                                .toArray(),
                        Arrays.stream(own).mapToLong(all::readyNs).toArray())
                : all;
    }
}
