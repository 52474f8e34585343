package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.TimeSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A role's span or another range, while its tasks are being added up. */
final class OpenSpan {
    final String role;
    final String name;
    final boolean isRole;
    final Tally tally;
    final MicroBatches microBatches = new MicroBatches();

    @Nullable
    Integer slice;

    @Nullable
    TimeSpan twin;

    @Nullable
    OpenSpan parent;

    /** Whether it stands for a step. */
    boolean isStep;

    OpenSpan(@Nullable String role, String name, Tally tally) {
        this.role = requireNonNullElse(role, name);
        this.name = name;
        this.isRole = role != null;
        this.tally = tally;
    }

    TimeSpan host() {
        return requireNonNull(tally.step.marker);
    }

    /** @param result with its positions shifted */
    RoleSpan finish(Phases.Result result, long shiftNs) {
        TimeSpan device = tally.onDevice();
        StepFigures times = device == null ? null : tally.time.figures(null, null);
        List<Pass> passes = result.passes().stream()
                .map(pass -> new Pass(pass.phase(), pass.span().shifted(-shiftNs), pass.busyNs()))
                .toList();
        return new RoleSpan(
                        role,
                        name,
                        isRole,
                        parent == null ? null : parent.role,
                        tally.step.label,
                        slice,
                        tally.step.marker,
                        device != null ? device : twin,
                        times == null
                                ? null
                                : new RoleSpan.Work(times.computingNs(), times.notOverlappedNs(), times.freeNs()),
                        result.figures(),
                        microBatches.finish(passes))
                .shifted(shiftNs);
    }
}
