package dev.ridgeline.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A split of the gradients into buckets, replayed under the cost. */
public interface FusionPlan {
    /** {@code current}, {@code recommended}, {@code best_single_cap}, or a baseline's. */
    String name();

    /** The index of each bucket's last gradient, from 0 in ready order. */
    List<Integer> ends();

    List<Long> bucketBytes();

    /** When the last bucket ends, counted from the start of the backward pass. */
    long finishNs();

    /** From the last gradient being ready to the finish. */
    long tailNs();

    /** How long a whole step is predicted to take with this split; null if the current one was not recorded. */
    default @Nullable Long stepNs() {
        return null;
    }
}
