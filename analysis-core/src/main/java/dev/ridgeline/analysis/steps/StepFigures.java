package dev.ridgeline.analysis.steps;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.VendorStep;
import dev.ridgeline.result.StepTimes;
import org.jspecify.annotations.Nullable;

/** See {@link StepTimes}. */
public record StepFigures(
        long computingNs,
        long communicationNs,
        long notOverlappedNs,
        long overlappedNs,
        long freeNs,
        long stageNs,
        long bubbleNs,
        @Nullable Long preparingNs,
        @Nullable Long gapNs,
        boolean fromVendorTable,
        @Nullable Long pipelineWaitNs)
        implements StepTimes {
    public static StepFigures of(VendorStep row, @Nullable Long pipelineWaitNs) {
        return new StepFigures(
                row.computingNs(),
                row.communicationNs(),
                row.notOverlappedNs(),
                row.overlappedNs(),
                row.freeNs(),
                row.stageNs(),
                row.bubbleNs(),
                row.preparingNs(),
                null,
                true,
                pipelineWaitNs == null ? null : Math.min(pipelineWaitNs, row.notOverlappedNs()));
    }

    public StepFigures withPipelineWait(long waitNs) {
        return new StepFigures(
                computingNs,
                communicationNs,
                notOverlappedNs,
                overlappedNs,
                freeNs,
                stageNs,
                bubbleNs,
                preparingNs,
                gapNs,
                fromVendorTable,
                waitNs);
    }

    /** All of the step in which the device runs no task. */
    public static long idleNsOf(StepTimes step) {
        return step.freeNs() + requireNonNullElse(step.gapNs(), 0L);
    }
}
