package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** One gradient collective. */
public interface BucketTimes {
    /** Counted from 0 in order of start. */
    int index();

    String name();

    @Nullable
    Long bytes();

    /** How many gradients were produced since the previous bucket was issued. */
    @Nullable
    Integer gradientCount();

    /** When the device finished the backward kernels launched before this bucket. */
    @Nullable
    Long readyNs();

    long startNs();

    long durationNs();

    /** The part beside backward kernels. */
    @Nullable
    Long hiddenNs();

    @Nullable
    Long exposedNs();

    /** The time in which data moved, as the vendor reports it. */
    @Nullable
    Long transitNs();

    /** The vendor's Wait figure. */
    @Nullable
    Long waitNs();
}
