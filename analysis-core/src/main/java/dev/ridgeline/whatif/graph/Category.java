package dev.ridgeline.whatif.graph;

/** What a stretch of a step is spent on. */
public enum Category {
    COMPUTING,
    /** The part of a collective in which data moves. */
    TRANSFER,
    /** The rest of a collective once all its ranks have come. */
    START_UP,
    /** The same where ranks of its group were not captured, and may have come later. */
    MISSING_RANKS,
    /** The same where the rank at the other end is another stage. */
    MISSING_STAGE,
    COPY,
    /** The device's own delay before a task that is ready. */
    TASK_START,
    HOST,
    DATA_LOADER,
    GARBAGE_COLLECTION,
    COMPILATION,
    /** The RL driver's time between two roles. */
    BETWEEN_ROLES,
    /** From the start of the first rank's recording to that of this one's. */
    LATE_START,
    UNKNOWN;

    private static final Category[] ALL = values();

    static Category of(int ordinal) {
        return ALL[ordinal];
    }

    public boolean isOfHost() {
        return compareTo(HOST) >= 0 && compareTo(COMPILATION) <= 0;
    }
}
