package dev.ridgeline.read.sqlite;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;

/** A set of ids. The profiler counts them up from zero, so most are a bit each, next to those that were asked for last. */
final class IdSet {
    private static final int MOST_BITS = 1 << 27;

    private final BitSet small = new BitSet();
    private final LongSet others = new LongOpenHashSet();

    /** Returns whether it is new. */
    boolean add(long id) {
        if (id < 0 || id >= MOST_BITS) {
            return others.add(id);
        }
        boolean isNew = !small.get((int) id);
        small.set((int) id);
        return isNew;
    }

    boolean contains(long id) {
        return (id < 0 || id >= MOST_BITS) ? others.contains(id) : small.get((int) id);
    }
}
