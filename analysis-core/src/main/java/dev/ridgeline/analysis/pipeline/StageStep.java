package dev.ridgeline.analysis.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stage of one pipeline in one step.
 *
 * @param pipeline its ranks, from the first stage to the last
 * @param pipelineWaitNs as in the step table
 * @param schedule null unless every stage was captured and its messages fit one
 * @param span from the run's origin: from the start of the first forward pass to the end of the last pass of any stage. Null without a schedule
 */
public record StageStep(
        List<Integer> pipeline,
        int stage,
        @Nullable Long computingNs,
        @Nullable Long pipelineWaitNs,
        @Nullable Schedule schedule,
        @Nullable TimeSpan span,
        List<Wait> waits) {
    /** Until a stage's first backward pass, until its last forward pass, and after that. */
    public enum Phase {
        WARM_UP,
        STEADY,
        COOL_DOWN
    }

    /**
     * @param span from the run's origin
     * @param exposedNs the part with no kernel beside it
     * @param slice null for the time after the stage has finished
     */
    public record Wait(
            @Nullable Phase phase,
            TimeSpan span,
            long exposedNs,
            @Nullable Integer slice) {}

    public @Nullable Long waitNs(Phase phase) {
        return span == null
                ? null
                : waits.stream()
                        .filter(wait -> wait.phase == phase)
                        .mapToLong(Wait::exposedNs)
                        .sum();
    }

    /** All the waiting within the span. */
    public @Nullable Long bubbleNs() {
        return span == null ? null : waits.stream().mapToLong(Wait::exposedNs).sum();
    }

    public @Nullable Double measuredBubble() {
        return span == null ? null : (double) requireNonNull(bubbleNs()) / (double) Math.max(1, span.durationNs());
    }
}
