package dev.ridgeline.result;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Where the device's time went in one step. Lengths are unions over streams, not sums of durations. */
public interface StepTimes {
    long computingNs();

    long communicationNs();

    /** Communication with no kernel beside it. */
    long notOverlappedNs();

    long overlappedNs();

    /** Time between the step's first and last task with neither a kernel nor communication. */
    long freeNs();

    /** First task to last task, less the bubble. */
    long stageNs();

    /** The summed duration of pipeline receives. */
    long bubbleNs();

    /** From the step's start on the host to its first task. */
    @Nullable
    Long preparingNs();

    /** From the step's last task to the next step's first; 0 for the final step. */
    @Nullable
    Long gapNs();

    /** Whether the figures are copied from the vendor's table, because the capture holds no tasks. */
    boolean fromVendorTable();

    /** From this step's first task to the next one's, the gap included. */
    default long stepNs() {
        return stageNs() + bubbleNs() + requireNonNullElse(gapNs(), 0L);
    }

    /** The waiting in the step's sends and receives with no kernel beside it; null if their transfer is not known. */
    default @Nullable Long pipelineWaitNs() {
        return null;
    }
}
