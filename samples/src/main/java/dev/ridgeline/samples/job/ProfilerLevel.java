package dev.ridgeline.samples.job;

/** The profiler level. Level 0 leaves out operator types, communication detail and, in text, the CANN calls. */
public enum ProfilerLevel {
    LEVEL0,
    LEVEL1
}
