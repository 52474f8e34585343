package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/**
 * What the vendor's table says of one run of a kernel.
 *
 * @param blocks how many pieces it is cut into; 0 if that is not known
 * @param isDynamic whether its shapes are known only when it is launched; null if the source does not say
 * @param ratios null where they were not recorded
 */
public record KernelMetrics(
        Core core,
        int blocks,
        @Nullable Boolean isDynamic,
        @Nullable KernelWork work,
        @Nullable PipeRatios ratios,
        CubeCounters cube) {
    public static final KernelMetrics NONE =
            new KernelMetrics(Core.UNKNOWN, 0, null, null, null, new CubeCounters(0, 0, 0));

    /** Where it runs. A mixed kernel goes by its main core. */
    public enum Core {
        CUBE,
        VECTOR,
        AI_CPU,
        OTHER,
        UNKNOWN
    }

    /**
     * Each is 0 if it was not recorded.
     *
     * @param cycles of all its cube cores together
     * @param utilization those cycles, in percent of what all the chip's cube cores have in the kernel's duration
     */
    public record CubeCounters(double cycles, double coreTimeUs, double utilization) {}

    public KernelMetrics withWork(@Nullable KernelWork other) {
        return new KernelMetrics(core, blocks, isDynamic, other, ratios, cube);
    }
}
