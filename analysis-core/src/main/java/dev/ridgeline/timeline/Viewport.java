package dev.ridgeline.timeline;

/** Which times the pixel columns of a view stand for. Time becomes floating point only here, relative to the left edge. */
public record Viewport(long startNs, long durationNs, int width) {
    public Viewport {
        if (durationNs <= 0 || width <= 0) {
            throw new IllegalArgumentException(
                    "a viewport of %d ns over %d pixels is empty".formatted(durationNs, width));
        }
    }

    public long endNs() {
        return startNs + durationNs;
    }

    public double nsPerPixel() {
        return (double) durationNs / width;
    }

    public double pixelOf(long timeNs) {
        return (double) (timeNs - startNs) / nsPerPixel();
    }

    /** The first whole nanosecond at or after that position. */
    public long timeAt(double pixel) {
        return startNs + (long) Math.ceil(pixel * (double) durationNs / width);
    }

    /** Where each column starts, and where the last one ends. */
    long[] edges() {
        long[] edges = new long[width + 1];
        for (int column = 0; column < width; column++) {
            edges[column] = timeAt(column);
        }
        edges[width] = endNs();
        return edges;
    }
}
