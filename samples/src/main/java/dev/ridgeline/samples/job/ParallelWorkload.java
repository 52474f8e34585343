package dev.ridgeline.samples.job;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A transformer with experts, trained on many ranks.
 *
 * @param layers of each stage
 * @param deviceSlowdown by rank, how many times longer all its kernels take
 * @param linkSlowdown by the two ranks at its ends, how many times longer a link's transfers take
 * @param expertLoad by rank, how many times the usual tokens its experts get
 * @param loaderDelayNs by rank, how much longer its data takes
 */
public record ParallelWorkload(
        Layout layout,
        List<Integer> layers,
        Order order,
        int microBatches,
        int steps,
        long seed,
        Map<Integer, Double> deviceSlowdown,
        Map<Set<Integer>, Double> linkSlowdown,
        Map<Integer, Double> expertLoad,
        Map<Integer, Long> loaderDelayNs) {
    public static final int FIRST_STEP = 10;

    /** The pipeline's schedule, and how it passes its messages. */
    public enum Order {
        /** One forward, one backward, with Megatron's batches of a send and a receive. */
        BATCHED,
        /** The same with plain sends and receives. */
        SEPARATE,
        /** All forward passes, and then all backward ones. */
        GPIPE
    }
}
