package dev.ridgeline.analysis;

import dev.ridgeline.model.Unknown;
import org.jspecify.annotations.Nullable;

/** The union of intervals that arrive in order of start. */
final class Coverage {
    private long firstNs = Unknown.VALUE;
    private long lastNs = Long.MIN_VALUE;
    private long lengthNs;

    /** Returns where the newly covered part begins; it is empty if that is not before {@code endNs}. */
    long add(long startNs, long endNs) {
        long newFromNs = Math.max(startNs, lastNs);
        firstNs = isEmpty() ? startNs : firstNs;
        lengthNs += Math.max(0, endNs - newFromNs);
        lastNs = Math.max(lastNs, endNs);
        return newFromNs;
    }

    boolean isEmpty() {
        return firstNs == Unknown.VALUE;
    }

    long firstNs() {
        return firstNs;
    }

    long lastNs() {
        return lastNs;
    }

    long lengthNs() {
        return lengthNs;
    }

    @Nullable
    Long busyNs() {
        return isEmpty() ? null : lengthNs;
    }

    @Nullable
    Long spanNs() {
        return isEmpty() ? null : lastNs - firstNs;
    }
}
