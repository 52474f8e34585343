package dev.ridgeline.result;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The kernels of one operator type, and how near the limit they run. */
public interface KernelTimes {
    String type();

    long count();

    long totalNs();

    long minNs();

    long maxNs();

    @Nullable
    BigInteger flops();

    @Nullable
    Double tflops();

    /** From 0 to 1. */
    @Nullable
    Double peakShare();

    /** The unit that is busiest. */
    @Nullable
    String bound();

    /** Against the best rate of its kind in the capture. */
    @Nullable
    Long lostNs();
}
