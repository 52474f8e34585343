package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** One rank, and the waiting that it causes. */
public interface RankTimes {
    @Nullable
    Integer rank();

    @Nullable
    Integer device();

    @Nullable
    String host();

    /** To add to its times. */
    @Nullable
    Long clockOffsetNs();

    /** The time that the others had been in the collectives to which it came last. */
    @Nullable
    Long causedWaitNs();
}
