package dev.ridgeline.samples.answers;

/** One gradient. The index counts in ready order within its micro-batch. */
public record GradientAnswer(int index, int microBatch, String name, long bytes, long readyNs) {}
