package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.Missing;
import org.jspecify.annotations.Nullable;

/** The union of intervals that arrive in order of start. */
public final class IntervalUnion {
    private long firstNs = Missing.VALUE;
    private long lastNs = Long.MIN_VALUE;
    private long lengthNs;

    /** Returns where the newly covered part begins; it is empty if that is not before {@code endNs}. */
    public long add(long startNs, long endNs) {
        long newFromNs = Math.max(startNs, lastNs);
        firstNs = isEmpty() ? startNs : firstNs;
        lengthNs += Math.max(0, endNs - newFromNs);
        lastNs = Math.max(lastNs, endNs);
        return newFromNs;
    }

    public boolean isEmpty() {
        return firstNs == Missing.VALUE;
    }

    public long firstNs() {
        return firstNs;
    }

    public long lastNs() {
        return lastNs;
    }

    public long lengthNs() {
        return lengthNs;
    }

    public @Nullable Long busyNs() {
        return isEmpty() ? null : lengthNs;
    }

    public @Nullable Long spanNs() {
        return isEmpty() ? null : lastNs - firstNs;
    }
}
