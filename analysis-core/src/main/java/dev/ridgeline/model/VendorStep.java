package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/** One row of the vendor's own step table. */
public record VendorStep(
        @Nullable String step,
        @Nullable Integer device,
        long computingNs,
        long communicationNs,
        long notOverlappedNs,
        long overlappedNs,
        long freeNs,
        long stageNs,
        long bubbleNs,
        @Nullable Long preparingNs) {}
