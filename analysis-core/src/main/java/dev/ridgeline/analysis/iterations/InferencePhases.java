package dev.ridgeline.analysis.iterations;

import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.Statistics;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Tells a language model's prefills from its decodes. */
public final class InferencePhases {
    /** Prefill does the work of many tokens in the kernels in which decode does that of one. */
    private static final double HEAVIER = 1.5;

    private static final int COMPARED_NAMES = 8;

    private InferencePhases() {}

    /**
     * The prefills among the iterations with these starts; the rest are decodes. Empty where the kernels cannot tell.
     *
     * @param generatesText whether that is known from elsewhere
     */
    public static Optional<BitSet> of(KernelSequence kernels, int[] starts, boolean generatesText) {
        if (kernels.has(SliceMeaning.DECODE_ATTENTION)) {
            BitSet prefills = matching(
                    starts,
                    index -> kernels.has(SliceMeaning.SEQUENCE_ATTENTION, starts[index], endOf(kernels, starts, index))
                            || !kernels.has(
                                    SliceMeaning.DECODE_ATTENTION, starts[index], endOf(kernels, starts, index)));
            return Optional.of(prefills.isEmpty() ? prefillsAmong(kernels, starts) : prefills);
        }
        // Any model's first iteration can be slow, so it takes a sign of a language model too.
        return Optional.of(prefillsAmong(kernels, starts))
                .filter(prefills -> !prefills.isEmpty() && (generatesText || kernels.has(SliceMeaning.TOKEN_CHOICE)));
    }

    /** Those in which the kernels that take most time are, for the greater part, much heavier than is usual. */
    private static BitSet prefillsAmong(KernelSequence kernels, int[] starts) {
        Int2DoubleOpenHashMap totalOfName = new Int2DoubleOpenHashMap();
        IntStream.range(0, kernels.size())
                .forEach(place -> totalOfName.addTo(kernels.names.getInt(place), kernels.durationsNs.getFloat(place)));
        IntList names = IntArrayList.toList(totalOfName
                .keySet()
                .intStream()
                .boxed()
                .filter(name -> 2 * kernels.countOfName.get(name.intValue()) >= starts.length)
                .sorted(Comparator.comparingDouble(name -> -totalOfName.get(name.intValue())))
                .limit(COMPARED_NAMES)
                .mapToInt(Integer::intValue));
        double[][] totalsNs = new double[names.size()][starts.length];
        double[] busyNs = new double[starts.length];
        for (int index = 0; index < starts.length; index++) {
            for (int place = starts[index]; place < endOf(kernels, starts, index); place++) {
                int name = names.indexOf(kernels.names.getInt(place));
                busyNs[index] += kernels.durationsNs.getFloat(place);
                if (name >= 0) {
                    totalsNs[name][index] += kernels.durationsNs.getFloat(place);
                }
            }
        }
        double usualBusyNs = Statistics.median(DoubleStream.of(busyNs));
        double[] usualNs = Arrays.stream(totalsNs)
                .mapToDouble(totals -> Statistics.median(DoubleStream.of(totals)))
                .toArray();
        BitSet heavy = matching(
                starts,
                index -> busyNs[index] > HEAVIER * usualBusyNs
                        && 2
                                        * IntStream.range(0, usualNs.length)
                                                // A kernel that is absent has given way to another one for long inputs.
                                                .filter(name -> usualNs[name] > 0
                                                        && (totalsNs[name][index] == 0
                                                                || totalsNs[name][index] > HEAVIER * usualNs[name]))
                                                .count()
                                >= DoubleStream.of(usualNs).filter(ns -> ns > 0).count());
        // Decode also grows lighter as its batch drains, but by small steps.
        for (int index = starts.length - 2; index >= 0; index--) {
            heavy.set(index, heavy.get(index) && (heavy.get(index + 1) || busyNs[index] > HEAVIER * busyNs[index + 1]));
        }
        return heavy;
    }

    private static int endOf(KernelSequence kernels, int[] starts, int index) {
        return index + 1 < starts.length ? starts[index + 1] : kernels.size();
    }

    private static BitSet matching(int[] starts, IntPredicate test) {
        return IntStream.range(0, starts.length).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
