package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** One gradient of one step. */
public interface GradientTimes {
    /** Counted from 0 in ready order: the output layer's gradient comes first. */
    int index();

    @Nullable
    Long bytes();

    @Nullable
    String dataType();

    /** When the device finished computing it. */
    @Nullable
    Long readyNs();

    /** The same moment, counted from the start of its backward pass. */
    @Nullable
    Long sinceBackwardNs();

    /** Which backward pass of the step produced it, from 0. */
    int microBatch();

    /** The index of the first bucket issued after it, if it was sent. */
    @Nullable
    Integer bucket();
}
