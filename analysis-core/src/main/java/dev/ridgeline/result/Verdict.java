package dev.ridgeline.result;

/** What a change of fusion split can do for a run. The first that fits applies. */
public enum Verdict {
    NO_GRADIENT_COMMUNICATION,
    /** Only fused collectives are visible, so no other split can be judged. */
    NEEDS_GRADIENTS,
    /** Most of the measured tail is waiting that no split removes. */
    NOT_THE_BOTTLENECK,
    IMPROVES,
    NO_GAIN
}
