package dev.ridgeline.analysis;

import org.jspecify.annotations.Nullable;

/**
 * The figures of one step, as they are saved with a capture. None of them is a position.
 *
 * @param times null where the step's kernels were not recorded
 */
public record StepSummary(@Nullable String label, @Nullable StepFigures times, BackwardFigures backward) {}
