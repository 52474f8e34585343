package dev.ridgeline.analysis.capture;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.steps.HostBoundIdle;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.analysis.steps.TaskCounts;
import dev.ridgeline.model.TimeSpan;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one step, as they are saved with a capture.
 *
 * @param marker on the capture's own clock; null for a step without one
 * @param onDevice from its first task to its last, on that clock too
 * @param times null where the step's kernels were not recorded
 * @param idle null where no task says when the host sent it
 * @param counts null where the figures do not come from tasks
 */
public record StepSummary(
        StepId id,
        @Nullable TimeSpan marker,
        @Nullable TimeSpan onDevice,
        @Nullable StepFigures times,
        BackwardFigures backward,
        @Nullable HostBoundIdle idle,
        @Nullable TaskCounts counts) {
    public @Nullable String label() {
        return id.label();
    }
}
