package dev.ridgeline.samples.schedule;

/** Until a stage's first backward pass, until it has sent its last forward one on, and after that. */
public enum PipelinePhase {
    WARM_UP,
    STEADY,
    COOL_DOWN
}
