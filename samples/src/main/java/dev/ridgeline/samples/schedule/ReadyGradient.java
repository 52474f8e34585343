package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Gradient;

/** The moment at which the device had computed a gradient. The index counts in ready order within a micro-batch. */
public record ReadyGradient(Gradient gradient, int index, int microBatch, long readyNs) {}
