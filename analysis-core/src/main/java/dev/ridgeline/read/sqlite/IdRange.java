package dev.ridgeline.read.sqlite;

/** The ids from the first to the last. */
record IdRange(long first, long last) {
    static final IdRange ALL = new IdRange(Long.MIN_VALUE, Long.MAX_VALUE);

    boolean contains(long id) {
        return id >= first && id <= last;
    }

    boolean overlaps(IdRange other) {
        return other.first <= last && other.last >= first;
    }
}
