package dev.ridgeline.samples.answers;

/**
 * One all-reduce. Its duration is the wait, the start-up cost and the transit.
 *
 * @param waitNs from this rank's start to the last rank's
 * @param hiddenNs the part during which a backward kernel ran
 */
public record BucketAnswer(long bytes, long startNs, long durationNs, long transitNs, long waitNs, long hiddenNs) {}
