package dev.ridgeline.fusion;

import dev.ridgeline.model.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Improves a split by adding, removing and moving single cuts, for a measure that has no exact solver. */
public final class SplitSearch {
    /** Splits tried times gradients, which keeps the search to about a second. */
    private static final long MOST_WORK = 20_000_000;

    private SplitSearch() {}

    /**
     * @param timeOf a split's time, or {@link Long#MAX_VALUE} if it is not allowed
     * @param leastGainNs what a change must gain to be made
     */
    public static List<Integer> improve(List<Integer> start, ToLongFunction<List<Integer>> timeOf, long leastGainNs) {
        int last = start.get(start.size() - 1);
        List<Integer> best = start;
        long bestNs = timeOf.applyAsLong(best);
        long tries = MOST_WORK / (last + 1);
        for (List<Integer> from = List.of(); !from.equals(best); ) {
            from = best;
            long neededNs = bestNs - leastGainNs;
            for (int place = 0; place < last && tries > 0; place++) {
                for (List<Integer> changed : changesAt(from, place)) {
                    long timeNs = timeOf.applyAsLong(changed);
                    tries--;
                    if (timeNs < Math.min(bestNs, neededNs)) {
                        best = changed;
                        bestNs = timeNs;
                    }
                }
            }
        }
        return best;
    }

    /** Without the cut at this place; or with a new cut there, or either of its neighbours moved there. */
    private static List<List<Integer>> changesAt(List<Integer> ends, int place) {
        int at = Collections.binarySearch(ends, place);
        if (at >= 0) {
            return List.of(without(ends, at));
        }
        int added = -at - 1;
        List<Integer> cut = new ArrayList<>(ends);
        cut.add(added, place);
        return Stream.concat(
                        Stream.of(cut),
                        IntStream.of(added - 1, added + 1)
                                .filter(moved -> moved >= 0 && moved < ends.size())
                                .mapToObj(moved -> without(cut, moved)))
                .toList();
    }

    private static List<Integer> without(List<Integer> ends, int index) {
        return Lists.concat(ends.subList(0, index), ends.subList(index + 1, ends.size()));
    }
}
