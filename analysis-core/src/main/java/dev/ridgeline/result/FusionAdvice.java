package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** The current split beside the best one. Every gain is a prediction. */
public interface FusionAdvice extends Report<FusionPlan> {
    /** Null only for a list of gradients whose current split is not known. */
    @Nullable
    Verdict verdict();

    /** The verdict and its evidence, in sentences. */
    String explanation();

    /** The replay of the current split minus that of the recommended one; waiting is never counted as a gain. */
    @Nullable
    Long gainNs();

    /** The longest tail among the ranks, as a median over the steps. */
    @Nullable
    Long measuredTailNs();

    /** The typical length of the recorded steps, which each plan's prediction starts from. */
    default @Nullable Long measuredStepNs() {
        return null;
    }

    @Nullable
    CommunicationCost cost();
}
