package dev.ridgeline.analysis.capture;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.BucketOverheads;
import dev.ridgeline.analysis.backward.Gradient;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step with all that happened in it.
 *
 * @param span the step's marker, or failing that its tasks' extent; null if only the vendor's table knows the step
 * @param extent the span together with the step's tasks, which can run long after it
 */
public record StepDetail(
        StepSummary summary,
        @Nullable TimeSpan span,
        @Nullable TimeSpan extent,
        List<PhaseSpan> passes,
        List<Gradient> gradients,
        List<Bucket> buckets,
        BucketOverheads overheads,
        BucketOrigin origin) {}
