package dev.ridgeline.samples.schedule;

/** The part of a step that launched a kernel. */
public enum Phase {
    /** A forward pass that no backward follows. */
    INFERENCE,
    ZERO_GRAD,
    FORWARD,
    BACKWARD,
    COPY_BACK,
    OPTIMIZER
}
