package dev.ridgeline.ui.run;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import java.util.List;

/** What a run holds, and so which questions it can answer. It is made from manifests and saved results. */
public record RunContents(
        boolean hasKernels,
        boolean hasCollectives,
        boolean hasMemory,
        boolean hasAllocations,
        boolean hasBackward,
        boolean hasGradientTraffic,
        boolean hasRoles,
        boolean isSynthetic) {
    public static RunContents of(RunAnalysis run, RunCoverage coverage) {
        List<StoredCapture> captures =
                run.members().stream().map(StoredRun.Member::open).toList();
        List<Manifest> manifests =
                captures.stream().map(StoredCapture::manifest).toList();
        List<BackwardTimes> passes =
                run.backward().rows().stream().map(StepRow::figures).toList();
        return new RunContents(
                manifests.stream()
                        .anyMatch(each -> requireNonNullElse(each.counts().kernels(), 0L) > 0),
                manifests.stream()
                        .anyMatch(each -> requireNonNullElse(each.counts().collectives(), 0L) > 0),
                manifests.stream().anyMatch(each -> each.memory() != null),
                manifests.stream()
                        .anyMatch(
                                each -> each.memory() != null && each.memory().allocator() != Manifest.Allocator.NONE),
                passes.stream().anyMatch(each -> each.backwardSpanNs() != null || each.fpBpNs() != null),
                passes.stream().anyMatch(each -> each.gradientCommNs() != null)
                        || captures.stream()
                                .anyMatch(each -> each.gradientSummary().isPresent()),
                !coverage.roles().isEmpty(),
                manifests.stream().anyMatch(Manifest::synthetic));
    }
}
