package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.MicroBatchFinder;
import dev.ridgeline.analysis.backward.PhaseAnalysis;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A role's span or another range, while its tasks are being added up. */
final class RoleSpanBuilder {
    final String role;
    final String name;
    final boolean isRole;
    final TaskTimeTotals totals;
    final MicroBatchFinder microBatches = new MicroBatchFinder();

    @Nullable
    Integer slice;

    @Nullable
    TimeSpan twin;

    @Nullable
    RoleSpanBuilder parent;

    /** Whether it stands for a step. */
    boolean isStep;

    RoleSpanBuilder(@Nullable String role, String name, TaskTimeTotals totals) {
        this.role = requireNonNullElse(role, name);
        this.name = name;
        this.isRole = role != null;
        this.totals = totals;
        totals.step.startsRole = isRole && totals.step.marker != null;
    }

    TimeSpan host() {
        return requireNonNull(totals.step.marker);
    }

    /** @param result with its positions shifted */
    RoleSpan finish(PhaseAnalysis.Result result, long shiftNs) {
        TimeSpan device = totals.onDevice();
        StepFigures times = device == null ? null : totals.time.figures(null, null);
        List<PhaseSpan> passes = result.passes().stream()
                .map(pass -> new PhaseSpan(pass.phase(), pass.span().shifted(-shiftNs), pass.busyNs()))
                .toList();
        return new RoleSpan(
                        role,
                        name,
                        isRole,
                        parent == null ? null : parent.role,
                        totals.step.label,
                        slice,
                        totals.step.marker,
                        device != null ? device : twin,
                        times == null
                                ? null
                                : new RoleSpan.Work(times.computingNs(), times.notOverlappedNs(), times.freeNs()),
                        result.figures(),
                        microBatches.finish(passes))
                .shifted(shiftNs);
    }
}
