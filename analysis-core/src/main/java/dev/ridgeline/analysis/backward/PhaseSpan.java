package dev.ridgeline.analysis.backward;

import dev.ridgeline.model.TimeSpan;
import org.jspecify.annotations.Nullable;

/** An unbroken stretch of one phase on the device. With micro-batches, forward and backward passes alternate. */
public record PhaseSpan(
        Phase phase, TimeSpan span, @Nullable Long busyNs) {
    /** The parts of a training step. */
    public enum Phase {
        FORWARD,
        BACKWARD,
        OPTIMIZER
    }
}
