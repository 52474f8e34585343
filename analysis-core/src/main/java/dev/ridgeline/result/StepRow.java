package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** Figures that belong to one step of one capture. */
public interface StepRow<T> {
    String run();

    String capture();

    @Nullable
    Integer rank();

    @Nullable
    Integer device();

    @Nullable
    String role();

    /** The profiler's step number; null for a capture without step markers. */
    @Nullable
    String step();

    /** Whether the capture was cut short, so that the figures may be too low. */
    boolean partial();

    T figures();
}
