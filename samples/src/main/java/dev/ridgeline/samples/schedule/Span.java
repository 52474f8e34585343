package dev.ridgeline.samples.schedule;

/** A half-open span of Unix nanoseconds on one rank's clock. */
public record Span(long startNs, long endNs) {
    public Span {
        if (endNs < startNs) {
            throw new IllegalArgumentException(
                    "span ends at %d ns, before its start at %d ns".formatted(endNs, startNs));
        }
    }

    public static Span lasting(long startNs, long durationNs) {
        return new Span(startNs, startNs + durationNs);
    }

    public long durationNs() {
        return endNs - startNs;
    }

    public boolean contains(long timeNs) {
        return startNs <= timeNs && timeNs < endNs;
    }
}
