package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/**
 * What a kernel's shapes say that it does. A multiply-add is two FLOPs.
 *
 * @param bytes of all its inputs and outputs, each moved once; null where an element type is not known
 * @param isAligned whether its sizes are multiples of what the cube unit prefers
 * @param isPadded whether its layout rounds sizes up, so that some of the FLOPs are spent on zeros
 */
public record KernelWork(
        Family family,
        Precision precision,
        long flops,
        @Nullable Long bytes,
        boolean isAligned,
        boolean isPadded) {
    /** Kernels whose rates can be compared. */
    public enum Family {
        MATMUL,
        GROUPED_MATMUL,
        CONVOLUTION,
        ATTENTION
    }

    /** How fast an NPU's cube unit is with the inputs, against its 16-bit peak. */
    public enum Precision {
        HALF(1),
        HF32(0.5),
        /** A convolution in a source that does not say whether HF32 is on. */
        ASSUMED_HF32(0.5),
        FLOAT(0.25),
        INT8(2),
        OTHER(Double.NaN);

        public final double peakFactor;

        Precision(double peakFactor) {
            this.peakFactor = peakFactor;
        }

        public static Precision of(DataType type) {
            return switch (type) {
                case FLOAT16, BFLOAT16 -> HALF;
                case FLOAT32 -> FLOAT;
                case INT8 -> INT8;
                default -> OTHER;
            };
        }
    }

    public KernelWork plus(KernelWork other) {
        return new KernelWork(
                family,
                precision,
                flops + other.flops,
                bytes == null || other.bytes == null ? null : Long.valueOf(bytes + other.bytes),
                isAligned,
                isPadded);
    }
}
