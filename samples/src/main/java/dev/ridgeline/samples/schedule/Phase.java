package dev.ridgeline.samples.schedule;

/** The part of a step that launched a kernel. */
public enum Phase {
    ZERO_GRAD,
    FORWARD,
    BACKWARD,
    COPY_BACK,
    OPTIMIZER
}
