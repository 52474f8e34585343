package dev.ridgeline.samples.schedule;

import java.util.Random;

/** Seeded variation of durations. {@link Random} is used because its sequence is the same on every JVM. */
final class Jitter {
    private final double fraction;
    private final Random random;

    Jitter(double fraction, long seed, int rank) {
        this.fraction = fraction;
        // Neighbouring seeds would give nearly the same first draw.
        this.random = new Random((seed * 1_000_003 + rank) * 0x9E3779B97F4A7C15L);
    }

    long vary(long nominalNs) {
        double factor = 1 + fraction * (2 * random.nextDouble() - 1);
        return Math.max(1, Math.round((double) nominalNs * factor));
    }
}
