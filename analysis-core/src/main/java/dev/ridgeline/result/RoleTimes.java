package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** One call of an RL role, or one range of the user's own. */
public interface RoleTimes extends CaptureRow {

    @Nullable
    String step();

    /** As it was recorded. */
    String name();

    /** From the run's origin. */
    long startNs();

    @Nullable
    Long hostNs();

    @Nullable
    Long deviceSpanNs();

    @Nullable
    Long computingNs();

    @Nullable
    Long notOverlappedNs();

    @Nullable
    Long freeNs();

    @Nullable
    Long backwardSpanNs();
}
