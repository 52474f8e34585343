package dev.ridgeline.analysis.capture;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.AnalysisCache;
import dev.ridgeline.store.StoredCapture;
import java.util.List;
import java.util.function.Supplier;

/** A capture's per-step figures, cached so that a summary of many ranks opens no table. */
public record CachedStepResults(List<StepSummary> steps, List<RoleSpan> roles, int otherRanges, List<Note> notes) {

    private static final AnalysisCache<CachedStepResults> CACHE =
            new AnalysisCache<>("steps", 3, CachedStepResults.class);

    public static CachedStepResults of(StoredCapture capture) {
        Supplier<CachedStepResults> compute = () -> of(CaptureAnalysis.of(capture, AnalysisOptions.PLAIN));
        return capture.kernelMap().equals(KernelMap.NONE) ? CACHE.get(capture, compute) : compute.get();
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
}
