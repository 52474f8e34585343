package dev.ridgeline.read.sqlite;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** A set of ids. The profiler counts them up from a few starting points, so neighbours share a word, at a bit each. */
final class IdSet {
    private static final int WORD_SHIFT = 6;

    private final Long2LongOpenHashMap words = new Long2LongOpenHashMap();

    /** Returns whether it is new. */
    boolean add(long id) {
        long word = words.get(id >> WORD_SHIFT);
        words.put(id >> WORD_SHIFT, word | bitOf(id));
        return (word & bitOf(id)) == 0;
    }

    boolean contains(long id) {
        return (words.get(id >> WORD_SHIFT) & bitOf(id)) != 0;
    }

    private static long bitOf(long id) {
        return 1L << (id & (Long.SIZE - 1));
    }
}
