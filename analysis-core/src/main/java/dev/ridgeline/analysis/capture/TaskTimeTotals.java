package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.HostIdleAccumulator;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.analysis.steps.StepTimeAccumulator;
import dev.ridgeline.model.TimeSpan;
import org.jspecify.annotations.Nullable;

/** Adds up the tasks of one step or span. */
public final class TaskTimeTotals {
    public final StepMarks step;
    public final PhaseAnalysis phases;
    final StepTimeAccumulator time = new StepTimeAccumulator();
    final HostIdleAccumulator idle = new HostIdleAccumulator();

    TaskTimeTotals(StepMarks step, PhaseAnalysis phases) {
        this.step = step;
        this.phases = phases;
    }

    /** @param freeSinceNs when the device last finished anything; unknown for its first task */
    void add(TaskCursor task, long freeSinceNs) {

        time.add(task);
        phases.add(task);
        idle.add(task, freeSinceNs);
    }

    public @Nullable TimeSpan onDevice() {
        return time.all.isEmpty() ? null : new TimeSpan(time.all.firstNs(), time.all.lastNs());
    }

    StepDetail detail(StepId id, @Nullable StepFigures figures, PhaseAnalysis.Result result, long shiftNs) {
        TimeSpan tasks = onDevice();
        TimeSpan span = step.marker != null ? step.marker : requireNonNull(tasks);
        return new StepDetail(
                new StepSummary(
                        id,
                        step.marker,
                        tasks,
                        figures,
                        result.figures(),
                        idle.summary(),
                        figures == null ? null : time.counts()),
                span.shifted(shiftNs),
                (tasks == null ? span : span.spanning(tasks)).shifted(shiftNs),
                result.passes(),
                result.gradients(),
                result.buckets(),
                result.overheads(),
                result.origin());
    }
}
