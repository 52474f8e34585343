package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.Workload;
import dev.ridgeline.samples.schedule.ReadyGradient;
import dev.ridgeline.samples.schedule.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reduces the ready times of all ranks and steps to one for each gradient. */
final class ReadyTimes {
    private final Workload workload;
    /** By gradient and step: the latest over the ranks so far, from the start of each rank's own backward pass. */
    private final long[][] latestNs;

    ReadyTimes(Workload workload) {
        this.workload = workload;
        this.latestNs = new long[workload.model().gradients().size()][workload.steps()];
    }

    void add(Step step) {
        int column = step.number() - workload.firstStep();
        for (ReadyGradient gradient : step.gradients()) {
            if (gradient.microBatch() == workload.microBatches() - 1) {
                long[] row = latestNs[gradient.index()];
                row[column] = Math.max(row[column], gradient.readyNs() - step.lastBackwardStartNs());
            }
        }
    }

    /** The running maximum of the medians. An even number of steps takes the mean of the middle two, rounded down. */
    List<Long> typicalNs() {
        List<Long> typicalNs = new ArrayList<>();
        long maximumNs = 0;
        for (long[] row : latestNs) {
            long[] sorted = Arrays.stream(row).sorted().toArray();
            long medianNs = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            maximumNs = Math.max(maximumNs, medianNs);
            typicalNs.add(maximumNs);
        }
        return List.copyOf(typicalNs);
    }
}
