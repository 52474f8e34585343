package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.SliceMeaning;
import org.jspecify.annotations.Nullable;

/** Adds up the step table's columns for one step. */
public final class StepTimeAccumulator {
    public final IntervalUnion kernels = new IntervalUnion();
    public final IntervalUnion all = new IntervalUnion();

    private final IntervalUnion communication = new IntervalUnion();
    private long bubbleNs;

    public void add(TaskCursor task) {
        long startNs = task.startNs();
        long endNs = task.endNs();
        all.add(startNs, endNs);
        if (task.isKernel()) {
            kernels.add(startNs, endNs);
        } else {
            communication.add(startNs, endNs);
            bubbleNs += task.meaning() == SliceMeaning.BUBBLE ? endNs - startNs : 0;
        }
    }

    public StepFigures figures(@Nullable Long preparingNs, @Nullable Long gapNs) {
        long spanNs = all.lastNs() - all.firstNs();
        long notOverlappedNs = all.lengthNs() - kernels.lengthNs();
        return new StepFigures(
                kernels.lengthNs(),
                communication.lengthNs(),
                notOverlappedNs,
                communication.lengthNs() - notOverlappedNs,
                spanNs - all.lengthNs(),
                spanNs - bubbleNs,
                bubbleNs,
                preparingNs,
                gapNs,
                false);
    }
}
