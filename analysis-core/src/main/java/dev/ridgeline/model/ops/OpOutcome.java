package dev.ridgeline.model.ops;

/** What became of one build of one case. */
public enum OpOutcome {
    TIMED,
    /** Every launch went well, with timing off or on the simulator. */
    UNTIMED,
    /** Switched off, unsupported, not found, or only compiled. */
    NOT_RUN,
    /** The file does not say. */
    UNREPORTED,
    EXECUTION_FAILURE,
    BUILD_FAILURE,
    ENDED_EARLY,
    CRASHED,
    /** A time of zero, no profiler data, or a word that is new to us. */
    NOT_MEASURED;

    /** Whether it fails the kit's {@code perf_status}. */
    public boolean isFailure() {
        return compareTo(EXECUTION_FAILURE) >= 0;
    }
}
