package dev.ridgeline.analysis.run;

import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.store.StoredRun;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps the captures' step results in memory, since one command asks for them many times. */
final class StepResultsMemo {
    private final Map<List<Object>, Supplier<CachedStepResults>> known = new ConcurrentHashMap<>();

    CachedStepResults of(StoredRun.Member member) {
        return remember(List.of(member.id(), member.kernelMap()), () -> CachedStepResults.of(member.open()));
    }

    CachedStepResults withInferredSteps(StoredRun.Member member) {
        CachedStepResults recorded = of(member);
        return recorded.lacksStepMarkers()
                ? remember(
                        List.of(member.id(), member.kernelMap(), true),
                        () -> CachedStepResults.withInferredSteps(member.open()))
                : recorded;
    }

    CachedStepResults of(StoredRun.Member member, AnalysisOptions options) {
        return remember(
                List.of(member.id(), member.kernelMap(), options),
                () -> CachedStepResults.of(CaptureAnalysis.of(member.open(), options)));
    }

    private CachedStepResults remember(List<Object> key, Supplier<CachedStepResults> load) {
        return known.computeIfAbsent(key, unseen -> new Lazy<>(load)).get();
    }
}
