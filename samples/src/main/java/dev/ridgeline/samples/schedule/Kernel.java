package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Operands;
import dev.ridgeline.samples.job.Operator;

/** A compute task. All of them run on {@link Streams#COMPUTE}. */
public record Kernel(Launch launch, Operator operator, Phase phase, Operands operands, int taskId, Span span) {}
