package dev.ridgeline.store.build;

import static java.util.Comparator.comparingLong;

import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the span in which nearly everything happens, so that a stray event at time 0 cannot squeeze the rest. */
final class DenseRangeFinder {
    /** Events this close to the rest are never stray. */
    private static final long NEAR_NS = 10_000_000_000L;

    /** Nor are those within so many lengths of the rest. */
    private static final int NEAR_LENGTHS = 20;

    private static final int MAX_BINS = 1 << 16;

    private static final class Bin {
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        long count;

        void add(long from, long to, long times) {
            first = Math.min(first, from);
            last = Math.max(last, to);
            count += times;
        }
    }

    private Long2ObjectOpenHashMap<Bin> bins = new Long2ObjectOpenHashMap<>();
    /** Bins start at about a second wide. */
    private int shift = 30;

    private long recentKey = Long.MIN_VALUE;
    private Bin recent = new Bin();

    void add(long timeNs) {
        if (timeNs >> shift != recentKey) {
            if (bins.size() >= MAX_BINS) {
                coarsen();
            }
            recentKey = timeNs >> shift;
            recent = bins.computeIfAbsent(recentKey, key -> new Bin());
        }
        recent.add(timeNs, timeNs, 1);
    }

    @Nullable
    TimeSpan extent() {
        List<Bin> sorted = sortedBins();
        return sorted.isEmpty() ? null : new TimeSpan(sorted.get(0).first, sorted.get(sorted.size() - 1).last);
    }

    /** Starts from the middle 98 % of the times, and takes in every neighbour that is near. */
    @Nullable
    TimeSpan dense() {
        List<Bin> sorted = sortedBins();
        if (sorted.isEmpty()) {
            return null;
        }
        long total = sorted.stream().mapToLong(bin -> bin.count).sum();
        long spare = total < 6 ? 0 : Math.max(2, total / 100);
        int low = 0;
        for (long skipped = sorted.get(0).count; skipped <= spare; ) {
            skipped += sorted.get(++low).count;
        }
        int high = sorted.size() - 1;
        for (long skipped = sorted.get(high).count; skipped <= spare; ) {
            skipped += sorted.get(--high).count;
        }
        while (true) {
            double near =
                    Math.max((double) NEAR_NS, (double) (sorted.get(high).last - sorted.get(low).first) * NEAR_LENGTHS);
            if (low > 0 && (double) (sorted.get(low).first - sorted.get(low - 1).last) <= near) {
                low--;
            } else if (high + 1 < sorted.size()
                    && (double) (sorted.get(high + 1).first - sorted.get(high).last) <= near) {
                high++;
            } else {
                return new TimeSpan(sorted.get(low).first, sorted.get(high).last);
            }
        }
    }

    private List<Bin> sortedBins() {
        return bins.values().stream().sorted(comparingLong(bin -> bin.first)).toList();
    }

    private void coarsen() {
        Collection<Bin> fine = bins.values();
        bins = new Long2ObjectOpenHashMap<>();
        shift += 4;
        for (Bin bin : fine) {
            bins.computeIfAbsent(bin.first >> shift, key -> new Bin()).add(bin.first, bin.last, bin.count);
        }
    }
}
