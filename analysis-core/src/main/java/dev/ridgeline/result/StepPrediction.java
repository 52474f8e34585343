package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** A typical step under one change. */
public interface StepPrediction {
    /** {@code as_recorded}, {@code custom}, or the name of a standard one. */
    String scenario();

    long measuredNs();

    long replayedNs();

    long predictedNs();

    /** The replay as recorded minus that of the change. */
    long gainNs();

    /** Why it may be wrong. */
    @Nullable
    String caveat();
}
