package dev.ridgeline.analysis.clocks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.CollectiveKey;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Statistics;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what to add to one rank's clock so that its collectives end when those of the ranks before it do. Training
 * repeats itself, so a shift by whole steps fits nearly as well; only the right one also fits the jitter.
 */
final class ClockOffsetSearch {
    /** When one key's collectives ended on the run's clock, ascending, and in which steps. */
    record Ends(long[] timesNs, List<@Nullable String> steps) {
        Ends extendedBy(Ends other) {
            int before = BinarySearch.firstAbove(other.timesNs, other.timesNs.length, timesNs[0] - LEAST_TOLERANCE_NS);
            int after = BinarySearch.firstAbove(
                    other.timesNs, other.timesNs.length, timesNs[timesNs.length - 1] + LEAST_TOLERANCE_NS);
            if (before == 0 && after == other.timesNs.length) {
                return this;
            }
            List<@Nullable String> allSteps = new ArrayList<>(other.steps.subList(0, before));
            allSteps.addAll(steps);
            allSteps.addAll(other.steps.subList(after, other.timesNs.length));
            return new Ends(
                    Stream.of(
                                    Arrays.stream(other.timesNs, 0, before),
                                    Arrays.stream(timesNs),
                                    Arrays.stream(other.timesNs, after, other.timesNs.length))
                            .flatMapToLong(times -> times)
                            .toArray(),
                    allSteps);
        }

        int nearest(long timeNs) {
            int after = Math.min(timesNs.length - 1, BinarySearch.firstAbove(timesNs, timesNs.length, timeNs));
            return after > 0 && timeNs - timesNs[after - 1] < timesNs[after] - timeNs ? after - 1 : after;
        }
    }

    /** @param sameSteps whether most pairs are in steps of one number, or of none */
    record Fit(long offsetNs, long residualNs, int pairs, boolean sameSteps) {}

    /** The ranks of one collective leave it up to this far apart, even on one clock. */
    static final long AGREEMENT_NS = 100_000;

    private static final long LEAST_TOLERANCE_NS = 1_000_000;
    private static final int SAMPLED_CALLS = 96;
    private static final int CANDIDATES_PER_ANCHOR = 400;

    private final Map<CollectiveKey, Ends> known;
    private final List<CollectiveCall> calls;
    private final List<CollectiveCall> sample;
    private final long knownFromNs;
    private final long knownToNs;
    private final int knownCount;
    private final long toleranceNs;

    /** @param calls at least one, in order of end, each of a known key */
    ClockOffsetSearch(Map<CollectiveKey, Ends> known, List<CollectiveCall> calls) {
        this.known = known;
        this.calls = calls;
        int stride = 1 + calls.size() / SAMPLED_CALLS;
        sample = IntStream.range(0, calls.size())
                .filter(index -> index % stride == 0)
                .mapToObj(calls::get)
                .toList();
        List<long[]> shared = calls.stream()
                .map(CollectiveCall::key)
                .distinct()
                .map(key -> endsOf(key).timesNs)
                .toList();
        knownFromNs = shared.stream().mapToLong(times -> times[0]).min().orElseThrow();
        knownToNs = shared.stream()
                .mapToLong(times -> times[times.length - 1])
                .max()
                .orElseThrow();
        knownCount = shared.stream().mapToInt(times -> times.length).sum() / stride;
        toleranceNs = Math.max(
                LEAST_TOLERANCE_NS,
                Statistics.median(sample.stream().mapToLong(call -> call.endNs() - call.startNs())) / 20);
    }

    /** Empty if no offset makes the collectives end together, as when the ranks recorded other steps. */
    Optional<Fit> best() {
        Optional<Fit> asRecorded =
                fit(sample, 0).filter(fit -> Math.abs(fit.offsetNs) <= AGREEMENT_NS && fit.residualNs <= AGREEMENT_NS);
        return asRecorded.or(this::search).flatMap(fit -> fit(calls, fit.offsetNs));
    }

    private Optional<Fit> search() {
        List<Fit> fits = Stream.of(calls.get(0), calls.get(calls.size() / 2), calls.get(calls.size() - 1))
                .flatMapToLong(this::candidates)
                .distinct()
                .mapToObj(offsetNs -> fit(sample, offsetNs))
                .flatMap(Optional::stream)
                .filter(fit -> 2 * fit.pairs >= Math.min(sample.size(), knownCount) && fit.residualNs <= toleranceNs)
                .filter(fit -> fit.sameSteps || Math.abs(fit.offsetNs) <= toleranceNs)
                .toList();
        long leastNs = fits.stream().mapToLong(Fit::residualNs).min().orElse(0);
        return fits.stream()
                .filter(fit -> fit.residualNs <= 2 * leastNs + AGREEMENT_NS / 50)
                .min(Comparator.comparingInt((Fit fit) -> -fit.pairs)
                        .thenComparingLong(Fit::residualNs)
                        .thenComparingLong(fit -> Math.abs(fit.offsetNs)));
    }

    /** The offsets that would pair the call with those around its own place in the order, and around its own time. */
    private LongStream candidates(CollectiveCall anchor) {
        Ends ends = endsOf(anchor.key());
        int place = (int) calls.stream()
                .filter(call -> call.key().equals(anchor.key()) && call.endNs() < anchor.endNs())
                .count();
        return IntStream.of(Math.min(place, ends.timesNs.length - 1), ends.nearest(anchor.endNs()))
                .flatMap(middle -> IntStream.range(
                        Math.max(0, middle - CANDIDATES_PER_ANCHOR / 2),
                        Math.min(ends.timesNs.length, middle + CANDIDATES_PER_ANCHOR / 2)))
                .mapToLong(index -> ends.timesNs[index] - anchor.endNs());
    }

    /** Pairs each call that then falls into the known ranks' recording with the nearest end of its key. */
    private Optional<Fit> fit(List<CollectiveCall> some, long offsetNs) {
        LongArrayList offsetsNs = new LongArrayList();
        int otherSteps = 0;
        for (CollectiveCall call : some) {
            long endNs = call.endNs() + offsetNs;
            if (endNs >= knownFromNs - toleranceNs && endNs <= knownToNs + toleranceNs) {
                Ends ends = endsOf(call.key());
                int nearest = ends.nearest(endNs);
                offsetsNs.add(ends.timesNs[nearest] - call.endNs());
                String step = ends.steps.get(nearest);
                otherSteps += step != null && call.step() != null && !step.equals(call.step()) ? 1 : 0;
            }
        }
        if (offsetsNs.isEmpty()) {
            return Optional.empty();
        }
        long medianNs = Statistics.median(offsetsNs.longStream());
        return Optional.of(new Fit(
                medianNs,
                Statistics.median(offsetsNs.longStream().map(each -> Math.abs(each - medianNs))),
                offsetsNs.size(),
                2 * otherSteps < offsetsNs.size()));
    }

    private Ends endsOf(CollectiveKey key) {
        return requireNonNull(known.get(key));
    }
}
