package dev.ridgeline.analysis.compare;

import org.jspecify.annotations.Nullable;

/** How much longer is too long: more than a share of the earlier time, and also more than a fixed time. */
public record SlowdownThreshold(double share, long leastNs) {
    public boolean isExceeded(long beforeNs, long afterNs) {
        return afterNs - beforeNs > leastNs && (double) (afterNs - beforeNs) > share * (double) beforeNs;
    }

    /** Null where there is no earlier time to divide by. */
    public static @Nullable Double changeOf(@Nullable Long beforeNs, @Nullable Long afterNs) {
        return beforeNs == null || afterNs == null || beforeNs == 0
                ? null
                : (double) (afterNs - beforeNs) / (double) beforeNs;
    }
}
