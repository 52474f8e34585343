package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.Workload;
import dev.ridgeline.samples.schedule.ReadyGradient;
import dev.ridgeline.samples.schedule.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reduces the ready times of all ranks and steps to one for each gradient. */
final class ReadyTimes {
    private final Workload workload;
    /** By gradient and step: the latest over the ranks so far, in true time. */
    private final long[][] latestNs;
    /** By step: when the last rank began its backward pass. */
    private final long[] latestStartsNs;

    ReadyTimes(Workload workload) {
        this.workload = workload;
        this.latestStartsNs = new long[workload.steps()];
        this.latestNs = new long[workload.model().gradients().size()][workload.steps()];
    }

    void add(int rank, Step step) {
        int column = step.number() - workload.firstStep();
        latestStartsNs[column] =
                Math.max(latestStartsNs[column], step.lastBackwardStartNs() - workload.clockSkewNs(rank));
        for (ReadyGradient gradient : step.gradients()) {
            if (gradient.microBatch() == workload.microBatches() - 1) {
                long[] row = latestNs[gradient.index()];
                row[column] = Math.max(row[column], gradient.readyNs() - workload.clockSkewNs(rank));
            }
        }
    }

    /** The running maximum of the medians. An even number of steps takes the mean of the middle two, rounded down. */
    List<Long> typicalNs() {
        List<Long> typicalNs = new ArrayList<>();
        long maximumNs = 0;
        for (long[] row : latestNs) {
            long[] sorted = IntStream.range(0, row.length)
                    .mapToLong(step -> row[step] - latestStartsNs[step])
                    .sorted()
                    .toArray();
            long medianNs = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            maximumNs = Math.max(maximumNs, medianNs);
            typicalNs.add(maximumNs);
        }
        return List.copyOf(typicalNs);
    }
}
