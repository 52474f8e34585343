package dev.ridgeline.samples.job;

/** What an all-reduce takes once every rank has joined it. */
public record AllReduceCost(long alphaNs, double nsPerByte) {
    public AllReduceCost {
        if (alphaNs < 0 || !Double.isFinite(nsPerByte) || nsPerByte <= 0) {
            throw new IllegalArgumentException(
                    "a cost needs alpha >= 0 and ns per byte > 0, not %d and %s".formatted(alphaNs, nsPerByte));
        }
    }

    /** Whole nanoseconds, as on a clock, and never none. */
    public long transitNs(long bytes) {
        return Math.max(1, Math.round(nsPerByte * (double) bytes));
    }
}
