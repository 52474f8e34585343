package dev.ridgeline.analysis.iterations;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.Statistics;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Cuts a sequence of kernels into iterations, at a kernel or a pair of kernels that runs once in each.
 *
 * <p>Layers repeat within an iteration, and iterations within a request, so several come at regular distances.
 * The choice of a token marks the iteration. Without one, the rarest regular one does.
 */
public final class IterationFinder {
    private static final int FEWEST_ITERATIONS = 3;
    private static final int MOST_COUNTS = 32;
    private static final int SIGNS_PER_COUNT = 6;

    /** Iterations are alike if their numbers of kernels differ by less than this share. */
    private static final double ALIKE = 0.25;

    private static final double REGULAR_SHARE = 0.6;
    private static final int COMPARED_PAIRS = 9;

    /** A pause marks the start of an iteration if it is so many times the usual one. */
    private static final int CLEAR_PAUSE = 3;

    /** @param length the usual number of kernels from one place to the next */
    private record Anchor(int[] places, int length, boolean choosesTokens) {}

    /** @param pauseNs the mean pause before the kernel at that distance from the anchor */
    private record Cut(Anchor anchor, int offset, double pauseNs) {}

    private final KernelSequence kernels;

    private IterationFinder(KernelSequence kernels) {
        this.kernels = kernels;
    }

    /** The place of each iteration's first kernel, from 0 on. Empty if nothing repeats. */
    public static int[] startsOf(KernelSequence kernels) {
        return new IterationFinder(kernels).find();
    }

    private int[] find() {
        Optional<Anchor> exact = exactRepeats();
        List<Anchor> regular = withoutLayers(
                Stream.concat(exact.stream(), candidates().flatMap(sign -> anchorAt(sign).stream()))
                        .sorted(Comparator.comparingInt(anchor -> -anchor.length))
                        .toList(),
                exact.isPresent());
        // With one or two tokens, all that repeats is the layers.
        if (regular.isEmpty()
                || (exact.isEmpty()
                        && kernels.has(SliceMeaning.TOKEN_CHOICE)
                        && kernels.countOf(SliceMeaning.TOKEN_CHOICE) < FEWEST_ITERATIONS)) {
            return new int[0];
        }
        Anchor chosen =
                regular.stream().filter(Anchor::choosesTokens).findFirst().orElseGet(() -> byRepeats(regular));
        // A recording of whole iterations starts where they do.
        return exact.filter(whole -> whole.length == chosen.length)
                .map(Anchor::places)
                .orElseGet(() -> starts(regular.stream()
                        .filter(anchor -> Math.abs(anchor.places.length - chosen.places.length) <= 1)
                        .toList()));
    }

    /** By the prefix function of Knuth, Morris and Pratt. */
    private Optional<Anchor> exactRepeats() {
        int size = kernels.size();
        int[] border = new int[size + 1];
        for (int end = 1, length = 0; end < size; end++) {
            while (length > 0 && kernels.names.getInt(end) != kernels.names.getInt(length)) {
                length = border[length];
            }
            length += kernels.names.getInt(end) == kernels.names.getInt(length) ? 1 : 0;
            border[end + 1] = length;
        }
        int period = size - border[size];
        return period == size || size % period != 0
                ? Optional.empty()
                : Optional.of(new Anchor(
                        IntStream.range(0, size / period)
                                .map(repeat -> repeat * period)
                                .toArray(),
                        period,
                        false));
    }

    /** Kernels that are tuned to a shape give many rare names, so the counts that cover most kernels come first. */
    private Stream<KernelSequence.Sign> candidates() {
        List<KernelSequence.Sign> signs = kernels.signs()
                .filter(sign -> sign.count() >= FEWEST_ITERATIONS)
                .sorted(Comparator.comparing(sign -> !choosesTokens(sign)))
                .toList();
        return Lists.groupBy(signs, KernelSequence.Sign::count).values().stream()
                .sorted(Comparator.comparing((List<KernelSequence.Sign> alike) -> !choosesTokens(alike.get(0)))
                        .thenComparingLong(
                                alike -> -(long) alike.size() * alike.get(0).count()))
                .limit(MOST_COUNTS)
                .flatMap(alike -> alike.stream().limit(SIGNS_PER_COUNT));
    }

    private boolean choosesTokens(KernelSequence.Sign sign) {
        return sign.next() == Missing.INDEX && kernels.meaningOf(sign.name()) == SliceMeaning.TOKEN_CHOICE;
    }

    private Optional<Anchor> anchorAt(KernelSequence.Sign sign) {
        int[] places = kernels.placesOf(sign);
        long[] lengths = IntStream.range(1, places.length)
                .mapToLong(next -> places[next] - places[next - 1])
                .toArray();
        long usual = Statistics.median(LongStream.of(lengths));
        long alike = LongStream.of(lengths)
                .filter(length -> (double) Math.abs(length - usual) <= ALIKE * (double) usual)
                .count();
        boolean isRegular = (double) alike >= REGULAR_SHARE * lengths.length
                && (double) ((alike + 1) * usual) >= REGULAR_SHARE * kernels.size();
        return isRegular && repeatsItsOrder(places)
                ? Optional.of(new Anchor(places, (int) usual, choosesTokens(sign)))
                : Optional.empty();
    }

    /** What holds just one attention is a layer, even if its router picks an expert as a token is picked. But a model can have one layer. */
    private List<Anchor> withoutLayers(List<Anchor> anchors, boolean repeatsExactly) {
        Map<Anchor, Long> attentions = anchors.stream().collect(Collectors.toMap(anchor -> anchor, this::attentionsIn));
        boolean hasLayers =
                anchors.stream().anyMatch(anchor -> requireNonNull(attentions.get(anchor)) > 1 && !isRequest(anchor))
                        || !(repeatsExactly || anchors.stream().anyMatch(Anchor::choosesTokens));
        return anchors.stream()
                .filter(anchor -> !hasLayers || requireNonNull(attentions.get(anchor)) != 1)
                .toList();
    }

    private long attentionsIn(Anchor anchor) {
        return Statistics.median(IntStream.range(1, anchor.places.length)
                .mapToLong(next -> kernels.attentions(anchor.places[next - 1], anchor.places[next])));
    }

    private boolean isRequest(Anchor anchor) {
        int last = anchor.places.length - 1;
        return Stream.of(SliceMeaning.SEQUENCE_ATTENTION, SliceMeaning.DECODE_ATTENTION)
                .allMatch(meaning -> kernels.has(meaning, anchor.places[last - 1], anchor.places[last]));
    }

    /** A rare kernel can come at regular distances by chance. Repeats also share which kernel follows which. */
    private boolean repeatsItsOrder(int[] places) {
        int stride = Math.max(1, (places.length - 2) / COMPARED_PAIRS);
        return Statistics.median(IntStream.iterate(2, end -> end < places.length, end -> end + stride)
                        .mapToDouble(end -> {
                            LongSet earlier =
                                    LongOpenHashSet.toSet(kernels.successions(places[end - 2], places[end - 1]));
                            return kernels.successions(places[end - 1], places[end])
                                    .mapToInt(pair -> earlier.contains(pair) ? 1 : 0)
                                    .average()
                                    .orElse(0);
                        }))
                >= REGULAR_SHARE;
    }

    /** Requests repeat too. Then each holds one prefill among the next finer repeats. */
    private Anchor byRepeats(List<Anchor> regular) {
        Anchor rarest = regular.get(0);
        return regular.stream()
                .filter(finer -> 2 * finer.length <= rarest.length)
                .findFirst()
                .filter(finer -> hasOnePrefillIn(rarest, starts(List.of(finer))))
                .orElse(rarest);
    }

    private boolean hasOnePrefillIn(Anchor request, int[] starts) {
        int[] prefills = InferencePhases.of(kernels, starts, true).orElseGet(BitSet::new).stream()
                .map(index -> starts[index])
                .toArray();
        return prefills.length > 1
                && Math.abs(prefills.length - request.places.length) <= 1
                && IntStream.range(1, prefills.length)
                        .allMatch(next -> 2 * (prefills[next] - prefills[next - 1]) > request.length);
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
        Cut longest = Collections.max(
                anchors.stream().map(this::atLongestPause).toList(), Comparator.comparingDouble(Cut::pauseNs));
        if (longest.pauseNs
                > (double) (CLEAR_PAUSE
                        * Statistics.median(kernels.gapsNs.intStream().asLongStream()))) {
            return longest;
        }
        return anchors.stream()
                .filter(Anchor::choosesTokens)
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
