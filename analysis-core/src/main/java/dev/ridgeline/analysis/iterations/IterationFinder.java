package dev.ridgeline.analysis.iterations;

import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.Statistics;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Cuts a sequence of kernels into iterations, at a kernel that runs once in each.
 *
 * <p>Layers repeat within an iteration, and iterations within a request, so several kernels come at regular distances.
 * The choice of a token marks the iteration. Without one, the rarest regular kernel does.
 */
public final class IterationFinder {
    private static final int FEWEST_ITERATIONS = 3;
    private static final int MOST_CANDIDATES = 48;
    private static final int NAMES_PER_COUNT = 6;

    /** Iterations are alike if their numbers of kernels differ by less than this share. */
    private static final double ALIKE = 0.25;

    private static final double REGULAR_SHARE = 0.6;

    /** A pause marks the start of an iteration if it is so many times the usual one. */
    private static final int CLEAR_PAUSE = 3;

    /** @param length the usual number of kernels from one place to the next */
    private record Anchor(int name, int[] places, int length) {}

    /** @param pauseNs the mean pause before the kernel at that distance from the anchor */
    private record Cut(Anchor anchor, int offset, double pauseNs) {}

    private final KernelSequence kernels;

    private IterationFinder(KernelSequence kernels) {
        this.kernels = kernels;
    }

    /** The place of each iteration's first kernel, from 0 on. Empty if nothing repeats. */
    public static int[] startsOf(KernelSequence kernels) {
        IterationFinder finder = new IterationFinder(kernels);
        List<Anchor> regular = finder.candidates()
                .flatMap(name -> finder.anchorAt(name).stream())
                .toList();
        if (regular.isEmpty()) {
            return new int[0];
        }
        int count = regular.stream()
                .filter(finder::choosesTokens)
                .findFirst()
                .orElseGet(() -> finder.byRepeats(regular))
                .places
                .length;
        return finder.starts(regular.stream()
                .filter(anchor -> Math.abs(anchor.places.length - count) <= 1)
                .toList());
    }

    /** The rarest first. */
    private Stream<Integer> candidates() {
        Map<Integer, List<Integer>> namesOfCount = kernels.countOfName
                .keySet()
                .intStream()
                .sorted()
                .boxed()
                .filter(name -> kernels.countOfName.get(name.intValue()) >= FEWEST_ITERATIONS)
                .sorted(Comparator.comparing(name -> kernels.meaningOf(name) != SliceMeaning.TOKEN_CHOICE))
                .collect(Collectors.groupingBy(
                        name -> kernels.countOfName.get(name.intValue()), TreeMap::new, Collectors.toList()));
        // Kernels that are tuned to a shape give many rare names, which must not crowd the others out.
        return namesOfCount.values().stream()
                .sorted(Comparator.comparing(
                                (List<Integer> names) -> kernels.meaningOf(names.get(0)) != SliceMeaning.TOKEN_CHOICE)
                        .thenComparingLong(names -> -(long) names.size()
                                * kernels.countOfName.get(names.get(0).intValue())))
                .limit(MOST_CANDIDATES)
                .flatMap(names -> names.stream().limit(NAMES_PER_COUNT))
                .sorted(Comparator.comparingInt(name -> kernels.countOfName.get(name.intValue())));
    }

    private Optional<Anchor> anchorAt(int name) {
        int[] places = kernels.placesOf(name);
        long[] lengths = IntStream.range(1, places.length)
                .mapToLong(next -> places[next] - places[next - 1])
                .toArray();
        long usual = Statistics.median(LongStream.of(lengths));
        long alike = LongStream.of(lengths)
                .filter(length -> (double) Math.abs(length - usual) <= ALIKE * (double) usual)
                .count();
        boolean isRegular = (double) alike >= REGULAR_SHARE * lengths.length
                && (double) ((alike + 1) * usual) >= REGULAR_SHARE * kernels.size();
        return isRegular ? Optional.of(new Anchor(name, places, (int) usual)) : Optional.empty();
    }

    private boolean choosesTokens(Anchor anchor) {
        return kernels.meaningOf(anchor.name) == SliceMeaning.TOKEN_CHOICE;
    }

    /** Requests of one length repeat too. Then each holds one prefill among the next finer repeats. */
    private Anchor byRepeats(List<Anchor> regular) {
        Anchor rarest = regular.get(0);
        return regular.stream()
                .filter(finer -> finer.places.length >= 2 * rarest.places.length)
                .findFirst()
                .filter(finer -> Math.abs(InferencePhases.prefillsAmong(kernels, starts(List.of(finer)))
                                        .cardinality()
                                - rarest.places.length)
                        <= 1)
                .orElse(rarest);
    }

    private int[] starts(List<Anchor> anchors) {
        Cut cut = cutOf(anchors);
        // A few kernels before the first start, or after the last, are no iteration of their own.
        int fewest = (cut.anchor.length + 1) / 2;
        return IntStream.concat(
                        IntStream.of(0),
                        IntStream.of(cut.anchor.places)
                                .map(place -> place + cut.offset)
                                .filter(start -> start >= fewest && start <= kernels.size() - fewest))
                .toArray();
    }

    private Cut cutOf(List<Anchor> anchors) {
        // A recording of whole iterations starts where they do.
        for (Anchor anchor : anchors) {
            if (anchor.places[0] < anchor.length && (long) anchor.places.length * anchor.length == kernels.size()) {
                return new Cut(anchor, -anchor.places[0], 0);
            }
        }
        Cut longest = Collections.max(
                anchors.stream().map(this::atLongestPause).toList(), Comparator.comparingDouble(Cut::pauseNs));
        if (longest.pauseNs
                > (double) (CLEAR_PAUSE
                        * Statistics.median(kernels.gapsNs.intStream().asLongStream()))) {
            return longest;
        }
        return anchors.stream()
                .filter(this::choosesTokens)
                .findFirst()
                .map(anchor -> new Cut(anchor, 1, 0))
                .orElseGet(() ->
                        new Cut(Collections.min(anchors, Comparator.comparingInt(anchor -> anchor.places[0])), 0, 0));
    }

    /** The geometric mean keeps one long stall from deciding. */
    private Cut atLongestPause(Anchor anchor) {
        return IntStream.rangeClosed(-(anchor.length - 1) / 2, anchor.length / 2)
                .mapToObj(offset -> new Cut(
                        anchor,
                        offset,
                        Math.expm1(IntStream.of(anchor.places)
                                .map(place -> place + offset)
                                .filter(place -> place > 0 && place < kernels.size())
                                .mapToDouble(place -> Math.log1p(kernels.gapsNs.getInt(place)))
                                .average()
                                .orElse(0))))
                .max(Comparator.comparingDouble(Cut::pauseNs))
                .orElseThrow();
    }
}
