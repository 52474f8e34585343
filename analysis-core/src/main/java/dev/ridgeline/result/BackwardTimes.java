package dev.ridgeline.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The phases of one step on the device. A span is first start to last end; busy time is the union of the kernels. */
public interface BackwardTimes {
    /** From the start of forward to the end of backward. */
    @Nullable
    Long fpBpNs();

    /** From the end of backward to the end of the step; graph mode only. */
    @Nullable
    Long refreshNs();

    @Nullable
    Long forwardSpanNs();

    @Nullable
    Long forwardBusyNs();

    /** The BP time. */
    @Nullable
    Long backwardSpanNs();

    @Nullable
    Long backwardBusyNs();

    @Nullable
    Long optimizerBusyNs();

    @Nullable
    Integer gradientCount();

    @Nullable
    Long gradientBytes();

    /** The union of the step's gradient communication. */
    @Nullable
    Long gradientCommNs();

    /** Gradient communication beside backward kernels. */
    @Nullable
    Long hiddenNs();

    /** From the end of backward to the end of gradient communication. */
    @Nullable
    Long tailNs();

    /** The payload of each gradient collective, in order of start; null unless all are known. */
    @Nullable
    List<Long> bucketBytes();
}
