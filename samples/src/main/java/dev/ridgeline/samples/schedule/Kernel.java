package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Operator;
import dev.ridgeline.samples.job.Tensor;

/** A compute task. All of them run on {@link Streams#COMPUTE}. */
public record Kernel(Launch launch, Operator operator, Phase phase, Tensor input, int taskId, Span span) {}
