package dev.ridgeline.analysis.steps;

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
        boolean fromVendorTable)
        implements StepTimes {
    public static StepFigures of(VendorStep row) {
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
                true);
    }
}
