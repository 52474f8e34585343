package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.TimeSpan;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds all the spans around a time, among spans that may nest and cross. */
public final class EnclosingSpans<T> {
    /** By start, and of those that start together the longest first. */
    public final List<T> items;

    private final long[] startsNs;
    private final long[] endsNs;

    /** For each span, the latest earlier one that is still open at its start. */
    private final int[] outer;

    public EnclosingSpans(List<T> unsorted, Function<T, TimeSpan> spanOf) {
        items = unsorted.stream()
                .sorted(Comparator.comparing(
                        spanOf,
                        Comparator.comparingLong(TimeSpan::startNs).thenComparingLong(span -> -span.durationNs())))
                .toList();
        startsNs = items.stream().map(spanOf).mapToLong(TimeSpan::startNs).toArray();
        endsNs = items.stream().map(spanOf).mapToLong(TimeSpan::endNs).toArray();
        outer = new int[items.size()];
        for (int index = 0; index < outer.length; index++) {
            int open = index - 1;
            while (open >= 0 && endsNs[open] <= startsNs[index]) {
                open = outer[open];
            }
            outer[index] = open;
        }
    }

    /** The innermost first. */
    public void forEachAt(long timeNs, Consumer<T> action) {
        for (int index = BinarySearch.firstAbove(startsNs, startsNs.length, timeNs) - 1;
                index >= 0;
                index = outer[index]) {
            if (timeNs < endsNs[index]) {
                action.accept(items.get(index));
            }
        }
    }

    /** The innermost such span that wholly holds the one at this place of {@link #items}. */
    public @Nullable T holderOf(int place, Predicate<T> wanted) {
        for (int index = outer[place]; index >= 0; index = outer[index]) {
            if (endsNs[index] >= endsNs[place] && wanted.test(items.get(index))) {
                return items.get(index);
            }
        }
        return null;
    }
}
