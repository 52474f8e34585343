package dev.ridgeline.analysis.capture;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.store.AnalysisCache;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A capture's per-step figures, cached so that a summary of many ranks opens no table. */
public record CachedStepResults(List<StepSummary> steps, List<RoleSpan> roles, int otherRanges, List<Note> notes) {

    private static final AnalysisCache<CachedStepResults> CACHE =
            new AnalysisCache<>("steps", 4, CachedStepResults.class);
    private static final AnalysisCache<CachedStepResults> INFERRED_CACHE =
            new AnalysisCache<>("inferred", CACHE.version() + 1, CachedStepResults.class);

    public static CachedStepResults of(StoredCapture capture) {
        return cached(CACHE, capture, AnalysisOptions.PLAIN);
    }

    public static CachedStepResults withInferredSteps(StoredCapture capture) {
        return cached(INFERRED_CACHE, capture, new AnalysisOptions(RoleMap.NONE, Set.of(), false, 0, false, true));
    }

    public static CachedStepResults of(CaptureAnalysis.Result analysis) {
        return new CachedStepResults(
                analysis.steps().stream().map(StepDetail::summary).toList(),
                analysis.spans(),
                analysis.otherRanges(),
                analysis.notes());
    }

    public boolean hasRanges() {
        return otherRanges > 0 || roles.stream().anyMatch(span -> span.slice() != null);
    }

    /** Whether inferring steps can change anything. */
    public boolean lacksStepMarkers() {
        return !Note.select(notes, WarningCode.NO_STEP_MARKERS).isEmpty();
    }

    private static CachedStepResults cached(
            AnalysisCache<CachedStepResults> cache, StoredCapture capture, AnalysisOptions options) {
        Supplier<CachedStepResults> compute = () -> of(CaptureAnalysis.of(capture, options));
        return capture.kernelMap().equals(KernelMap.NONE) ? cache.get(capture, compute) : compute.get();
    }
}
