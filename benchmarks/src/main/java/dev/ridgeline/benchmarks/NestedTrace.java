package dev.ridgeline.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A synthetic trace of any length, streamed: 15 threads of calls four deep, with random names, durations and gaps. Its 60
 * rows fill a screen, and each is busy from end to end, which is the worst case for drawing.
 */
final class NestedTrace {
    private static final int THREADS = 15;
    private static final int DEPTH = 4;
    private static final int NAMES = 5_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final StringBuilder event = new StringBuilder();
    private final Writer out;
    private int written;

    private NestedTrace(Writer out) {
        this.out = out;
    }

    /** Writes at least so many slices, and at most a few more. */
    static void write(int slices, Writer out) throws IOException {
        NestedTrace trace = new NestedTrace(out);
        long[] clocks = new long[THREADS];
        Arrays.fill(clocks, 1_750_000_000_000_000_000L);
        for (int thread = 0; trace.written < slices; thread = (thread + 1) % THREADS) {
            clocks[thread] = trace.call(thread, 1, clocks[thread]);
        }
        out.write(']');
    }

    /** Returns the call's end. Like a profiler, it writes a call when that ends. */
    private long call(int thread, int depth, long afterNs) throws IOException {
        long startNs = afterNs + random.nextInt(3_000);
        long endNs = startNs;
        for (int child = depth == DEPTH ? 0 : 1 + random.nextInt(2); child > 0; child--) {
            endNs = call(thread, depth + 1, endNs);
        }
        endNs += 1 + random.nextInt(500 << random.nextInt(7));
        event.setLength(0);
        event.append(written++ == 0 ? '[' : ',')
                .append("{\"ph\": \"X\", \"cat\": \"cpu_op\", \"name\": \"synthetic::op")
                .append(random.nextInt(NAMES))
                .append("\", \"pid\": 1, \"tid\": ")
                .append(thread)
                .append(", \"ts\": \"")
                .append(BigDecimal.valueOf(startNs, 3))
                .append("\", \"dur\": ")
                .append(BigDecimal.valueOf(endNs - startNs, 3))
                .append(", \"args\": {\"Input Dims\": \"")
                .append(random.nextInt(4096))
                .append(',')
                .append(random.nextInt(4096))
                .append("\"}}");
        out.append(event);
        return endNs;
    }
}
