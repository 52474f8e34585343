package dev.ridgeline.timeline;

import dev.ridgeline.testing.Trace;
import java.math.BigDecimal;
import java.util.Random;

/** Seeded traces whose slices nest, cross, touch and coincide. */
final class RandomTraces {
    private RandomTraces() {}

    /** Dense bursts with long gaps between them, so that groups of every level are short enough at some zoom. */
    static Trace bursts(Random random, int threads, int slicesPerThread) {
        Trace trace = Trace.ascend();
        for (int thread = 0; thread < threads; thread++) {
            long atNs = 0;
            for (int slice = 0; slice < slicesPerThread; slice++) {
                atNs += random.nextInt(1 + random.nextInt(random.nextInt(150) == 0 ? 40_000 : 60));
                int durationNs = random.nextInt(1 + random.nextInt(random.nextInt(100) == 0 ? 3_000 : 30));
                trace.op(thread, "op" + random.nextInt(25), micros(atNs), micros(durationNs));
            }
        }
        return trace;
    }

    static BigDecimal micros(long ns) {
        return BigDecimal.valueOf(ns, 3);
    }
}
