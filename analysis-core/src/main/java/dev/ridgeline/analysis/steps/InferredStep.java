package dev.ridgeline.analysis.steps;

/** What a step is that no marker shows. The names are cached with a capture. */
public enum InferredStep {
    /** A repeat of which no more can be told. */
    ITERATION,
    PREFILL,
    DECODE
}
