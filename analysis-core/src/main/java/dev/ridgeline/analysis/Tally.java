package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.TimeSpan;
import org.jspecify.annotations.Nullable;

/** Adds up the tasks of one step or span. */
final class Tally {
    final Step step;
    final Phases phases;
    final DeviceTime time = new DeviceTime();
    final IdleGaps idle = new IdleGaps();

    Tally(Step step, Phases phases) {
        this.step = step;
        this.phases = phases;
    }

    /** @param freeSinceNs when the device last finished anything; unknown for its first task */
    void add(TaskCursor task, long freeSinceNs) {
        time.add(task);
        phases.add(task);
        idle.add(task, freeSinceNs);
    }

    @Nullable
    TimeSpan onDevice() {
        return time.all.isEmpty() ? null : new TimeSpan(time.all.firstNs(), time.all.lastNs());
    }

    StepDetail detail(StepId id, @Nullable StepFigures figures, Phases.Result result, long shiftNs) {
        TimeSpan tasks = onDevice();
        TimeSpan span = step.marker != null ? step.marker : requireNonNull(tasks);
        return new StepDetail(
                new StepSummary(id, step.marker, figures, result.figures(), idle.summary()),
                span.shifted(shiftNs),
                (tasks == null ? span : span.hull(tasks)).shifted(shiftNs),
                result.passes(),
                result.gradients(),
                result.buckets());
    }
}
