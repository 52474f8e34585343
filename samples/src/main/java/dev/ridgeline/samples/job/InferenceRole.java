package dev.ridgeline.samples.job;

import java.util.Map;

/**
 * A role that only runs forward.
 *
 * @param range the worker's method, after which verl names its range
 * @param extraPasses by rank, for an uneven load
 * @param slotNs when the driver makes its next call
 */
public record InferenceRole(String range, int passes, Map<Integer, Integer> extraPasses, long slotNs) {
    public int passesOn(int rank) {
        return passes + extraPasses.getOrDefault(rank, 0);
    }
}
