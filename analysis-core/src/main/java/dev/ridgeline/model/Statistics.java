package dev.ridgeline.model;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The robust averages. None takes an empty input. */
public final class Statistics {
    private Statistics() {}

    public static long median(LongStream values) {
        long[] sorted = values.sorted().toArray();
        long low = sorted[(sorted.length - 1) / 2];
        return low + (sorted[sorted.length / 2] - low) / 2;
    }

    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The range of the values, without the outer tenth on each side: one hiccup in a long run says little. */
    public static long spread(LongStream values) {
        long[] sorted = values.sorted().toArray();
        int trimmed = sorted.length / 10;
        return sorted[sorted.length - 1 - trimmed] - sorted[trimmed];
    }
}
