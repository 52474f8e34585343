package dev.ridgeline.model;

/** A half-open span on the trace clock: spans that merely touch do not overlap. */
public record TimeSpan(long startNs, long endNs) {
    public TimeSpan {
        if (endNs < startNs) {
            throw new IllegalArgumentException(
                    "span ends at %d ns, before its start at %d ns".formatted(endNs, startNs));
        }
    }

    public long durationNs() {
        return endNs - startNs;
    }

    public boolean contains(long timeNs) {
        return startNs <= timeNs && timeNs < endNs;
    }

    public long overlapNs(TimeSpan other) {
        return Math.max(0, Math.min(endNs, other.endNs) - Math.max(startNs, other.startNs));
    }

    /** The shortest span that holds both. */
    public TimeSpan spanning(TimeSpan other) {
        return new TimeSpan(Math.min(startNs, other.startNs), Math.max(endNs, other.endNs));
    }

    public TimeSpan shifted(long byNs) {
        return new TimeSpan(startNs + byNs, endNs + byNs);
    }
}
