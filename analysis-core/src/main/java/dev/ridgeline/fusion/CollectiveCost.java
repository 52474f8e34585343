package dev.ridgeline.fusion;

/** A bucket of n bytes holds the channel for {@code alphaNs + nsPerByte * n}. */
public record CollectiveCost(long alphaNs, double nsPerByte) {
    public CollectiveCost {
        if (alphaNs < 0 || !Double.isFinite(nsPerByte) || nsPerByte < 0) {
            throw new IllegalArgumentException(
                    "a cost of %d ns plus %s ns per byte is not possible".formatted(alphaNs, nsPerByte));
        }
    }

    public double of(long bytes) {
        return (double) alphaNs + nsPerByte * (double) bytes;
    }

    /**
     * The sign of {@code ns + nsPerByte * bytes}. Every time in a schedule has that form, and a fused multiply-add
     * rounds only once, so comparisons are exact. With ordinary rounding an optimal finish can look unreachable.
     */
    int sign(long ns, long bytes) {
        double value = Math.fma(nsPerByte, (double) bytes, (double) ns);
        return value < 0 ? -1 : value > 0 ? 1 : 0;
    }
}
