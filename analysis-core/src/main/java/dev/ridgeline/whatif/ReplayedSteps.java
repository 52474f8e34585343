package dev.ridgeline.whatif;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.StepRow;
import java.util.Collection;
import java.util.List;

/**
 * The steps that go into a graph: all comparable ones, or as many of each capture as its size allows.
 *
 * @param all how many there are
 */
record ReplayedSteps(List<StepRow<StepSummary>> steps, int all) {
    /** @throws RidgelineException if one step of each capture is already too much */
    static ReplayedSteps of(JobCollectives job, long mostTasks) {
        List<StepRow<StepSummary>> timed = timedOf(job);

        Collection<List<StepRow<StepSummary>>> captures =
                Lists.groupBy(timed, StepRow::capture).values();
        long ofOneStep = tasksOfOneStep(timed);
        if (ofOneStep > mostTasks) {
            throw new UserException("whatif.too_large", job.run.name(), ofOneStep, mostTasks);
        }
        long each = tasksOf(timed) <= mostTasks ? Long.MAX_VALUE : mostTasks / ofOneStep;
        // The first step is the least typical.
        return new ReplayedSteps(
                captures.stream()
                        .flatMap(own ->
                                own.stream().skip(own.size() > each ? 1 : 0).limit(each))
                        .toList(),
                timed.size());
    }

    static List<StepRow<StepSummary>> timedOf(JobCollectives job) {
        return job.steps.rows().stream()
                .filter(step ->
                        step.figures().counts() != null && step.figures().onDevice() != null)
                .toList();
    }

    /** On all ranks. */
    static long tasksOfOneStep(List<StepRow<StepSummary>> timed) {
        return Lists.groupBy(timed, StepRow::capture).values().stream()
                .mapToLong(own -> tasksOf(own) / own.size())
                .sum();
    }

    private static long tasksOf(List<StepRow<StepSummary>> steps) {
        return steps.stream()
                .map(step -> requireNonNull(step.figures().counts()))
                .mapToLong(counts -> counts.kernels() + counts.collectives())
                .sum();
    }
}
