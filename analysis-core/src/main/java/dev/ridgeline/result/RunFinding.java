package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** What one check says about a run. Its sentences are in English. */
public interface RunFinding {
    String rule();

    /** {@code found}, {@code fine} or {@code cannot_tell}. */
    String status();

    String finding();

    @Nullable
    String evidence();

    @Nullable
    String remedy();

    /** Of the whole recording. */
    @Nullable
    Long atStakeNs();

    /** What the remedy is predicted to save in a step. */
    @Nullable
    Long perStepNs();

    @Nullable
    Long atStakeBytes();

    /** This and the next two say where it shows best. */
    @Nullable
    Integer rank();

    @Nullable
    Long startNs();

    @Nullable
    Long durationNs();
}
