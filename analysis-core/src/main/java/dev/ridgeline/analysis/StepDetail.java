package dev.ridgeline.analysis;

import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step with all that happened in it.
 *
 * @param span the step's marker, or failing that its tasks' extent; null if only the vendor's table knows the step
 */
public record StepDetail(
        StepSummary summary,
        @Nullable TimeSpan span,
        List<Pass> passes,
        List<Gradient> gradients,
        List<Bucket> buckets) {}
