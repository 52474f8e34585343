package dev.ridgeline.samples.answers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of one rank.
 *
 * @param step the marker's number, or null for the one step of a capture without markers
 * @param gradientCount counts a gradient once for each micro-batch, as {@code gradientBytes} and {@code gradients} do
 */
public record StepAnswer(
        int rank,
        @Nullable String step,
        long computingNs,
        long communicationNs,
        long notOverlappedNs,
        long overlappedNs,
        long freeNs,
        long stageNs,
        long bubbleNs,
        long preparingNs,
        long gapNs,
        long fpBpNs,
        long forwardSpanNs,
        long forwardBusyNs,
        long backwardSpanNs,
        long backwardBusyNs,
        long optimizerBusyNs,
        int gradientCount,
        long gradientBytes,
        long gradientCommNs,
        long hiddenNs,
        long tailNs,
        List<Long> bucketBytes,
        List<GradientAnswer> gradients,
        List<BucketAnswer> buckets) {}
