package dev.ridgeline.analysis.steps;

import dev.ridgeline.model.GradientSummary;
import org.jspecify.annotations.Nullable;

/**
 * A kernel of a tuning run that starts when a gradient is ready.
 *
 * @param model the compiled model that it ran in, if the profile says
 * @param graph the graph of the summary that it belongs to; null if none has it
 * @param row null if its graph does not list it
 */
public record GradientMarker(
        String name,
        @Nullable String model,
        @Nullable String graph,
        GradientSummary.@Nullable Row row,
        long startNs,
        long endNs) {}
