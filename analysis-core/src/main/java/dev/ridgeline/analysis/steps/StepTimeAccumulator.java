package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.tables.Tasks;
import org.jspecify.annotations.Nullable;

/** Adds up the step table's columns for one step. */
public final class StepTimeAccumulator {
    public final IntervalUnion kernels = new IntervalUnion();
    public final IntervalUnion all = new IntervalUnion();

    private final IntervalUnion communication = new IntervalUnion();
    private final IntervalUnion kernelsAndPipelineWaits = new IntervalUnion();
    private boolean lacksTransfers;
    private long bubbleNs;
    private long kernelCount;
    private long collectiveCount;
    private long linkedCount;

    public void add(TaskCursor task) {
        long startNs = task.startNs();
        long endNs = task.endNs();
        all.add(startNs, endNs);
        linkedCount += task.issueNs() == Missing.VALUE ? 0 : 1;
        if (task.isKernel()) {
            kernels.add(startNs, endNs);
            kernelsAndPipelineWaits.add(startNs, endNs);
            kernelCount++;
        } else {
            communication.add(startNs, endNs);
            collectiveCount++;
            bubbleNs += task.meaning() == SliceMeaning.BUBBLE ? endNs - startNs : 0;
            if (task.collective().isPointToPoint()) {
                long transferNs = task.get(Tasks.TRANSIT_NS);
                lacksTransfers |= transferNs == Missing.VALUE;
                kernelsAndPipelineWaits.add(startNs, Math.max(startNs, endNs - Math.max(0, transferNs)));
            }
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
                false,
                pipelineWaitNs());
    }

    public TaskCounts counts() {
        return new TaskCounts(kernelCount, collectiveCount, linkedCount);
    }

    public @Nullable Long pipelineWaitNs() {
        return lacksTransfers ? null : kernelsAndPipelineWaits.lengthNs() - kernels.lengthNs();
    }
}
