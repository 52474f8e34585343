package dev.ridgeline.timeline;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/** A short row held in memory, for lanes that are derived from results. */
public final class InMemorySliceRow implements SliceRow {
    private final LongArrayList starts = new LongArrayList();
    private final LongArrayList durations = new LongArrayList();

    /** Whether a slice that starts then can still be appended. */
    public boolean isFreeAt(long startNs) {
        return starts.isEmpty() || endNs(end() - 1) <= startNs;
    }

    public void add(long startNs, long endNs) {
        if (!isFreeAt(startNs) || endNs < startNs) {
            throw new IllegalArgumentException(
                    "the slice from %d to %d ns does not follow the row's last".formatted(startNs, endNs));
        }
        durations.add(endNs - startNs);
        starts.add(startNs);
    }

    @Override
    public int first() {
        return 0;
    }

    @Override
    public int end() {
        return starts.size();
    }

    @Override
    public long startNs(int slice) {
        return starts.getLong(slice);
    }

    @Override
    public long durationNs(int slice) {
        return durations.getLong(slice);
    }
}
