package dev.ridgeline.analysis;

import dev.ridgeline.result.GradientTimes;
import org.jspecify.annotations.Nullable;

/** See {@link GradientTimes}. */
public record Gradient(
        int index,
        @Nullable Long bytes,
        @Nullable String dataType,
        @Nullable Long readyNs,
        @Nullable Long sinceBackwardNs,
        int microBatch,
        @Nullable Integer bucket)
        implements GradientTimes {}
