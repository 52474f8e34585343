package dev.ridgeline.model;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** For how much of their time some kernels keep each pipe busy, weighted by duration. */
public final class PipeRatios {
    private static final Pipe[] PIPES = Pipe.values();
    private static final double COMPUTING_WINS = 0.8;
    private static final double LARGEST_WINS = 0.5;

    private final double[] busyNs = new double[PIPES.length];
    private double allNs;

    /** @param ratios by pipe */
    public PipeRatios(double[] ratios, long durationNs) {
        allNs = (double) Math.max(1, durationNs);
        Arrays.setAll(busyNs, pipe -> ratios[pipe] * allNs);
    }

    public PipeRatios() {}

    public void add(@Nullable PipeRatios other) {
        if (other != null) {
            Arrays.setAll(busyNs, pipe -> busyNs[pipe] + other.busyNs[pipe]);
            allNs += other.allNs;
        }
    }

    public boolean isEmpty() {
        return allNs == 0;
    }

    /** The highest of these. */
    public double of(Pipe... pipes) {
        double highest = 0;
        for (Pipe pipe : pipes) {
            highest = Math.max(highest, busyNs[pipe.ordinal()] / allNs);
        }
        return highest;
    }

    public double of(Pipe.Bound bound) {
        return of(Arrays.stream(PIPES).filter(pipe -> pipe.bound == bound).toArray(Pipe[]::new));
    }

    public double highest() {
        return of(PIPES);
    }

    /** Null without any kernel. Moving data overlaps with computing, so a busy cube or vector unit wins over it. */
    public Pipe.@Nullable Bound bound() {
        if (isEmpty()) {
            return null;
        } else if (of(Pipe.CUBE_MAC, Pipe.VECTOR_VEC) >= COMPUTING_WINS) {
            return of(Pipe.CUBE_MAC) >= of(Pipe.VECTOR_VEC) ? Pipe.Bound.CUBE : Pipe.Bound.VECTOR;
        }
        return highest() < LARGEST_WINS
                ? Pipe.Bound.LATENCY
                : Arrays.stream(PIPES)
                        .max(Comparator.comparingDouble(pipe -> busyNs[pipe.ordinal()]))
                        .orElseThrow()
                        .bound;
    }
}
