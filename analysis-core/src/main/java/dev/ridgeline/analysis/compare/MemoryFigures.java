package dev.ridgeline.analysis.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.memory.MemoryPeaks;
import dev.ridgeline.analysis.memory.Peak;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.arrow.AccessMode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory of a run's fullest capture, as figures to compare. */
final class MemoryFigures {
    private MemoryFigures() {}

    /** None if it has no memory records. */
    static Map<FigureComparison.Figure, Long> of(RunAnalysis run) {
        Map<FigureComparison.Figure, Long> figures = new LinkedHashMap<>();
        MemoryAnalysis analysis = new MemoryAnalysis(run);
        List<StepRow<MemoryMoment>> moments = analysis.moments(null).rows();
        Map<String, Function<MemoryPeaks, @Nullable Peak>> peaks = new LinkedHashMap<>();
        peaks.put("peak_allocated", MemoryPeaks::allocated);
        peaks.put("peak_reserved", MemoryPeaks::reserved);
        peaks.put("peak_process", MemoryPeaks::process);
        peaks.forEach((name, peakOf) -> moments.stream()
                .flatMap(moment ->
                        Stream.ofNullable(peakOf.apply(moment.figures().peaks())))
                .mapToLong(Peak::bytes)
                .max()
                .ifPresent(bytes ->
                        figures.put(new FigureComparison.Figure(FigureComparison.Kind.MEMORY, null, name), bytes)));
        moments.stream()
                .filter(moment -> moment.figures().allocatedBytes() != null)
                .max(Comparator.comparingLong(
                        moment -> requireNonNull(moment.figures().allocatedBytes())))
                .ifPresent(fullest -> {
                    Optional.ofNullable(fullest.figures().olderBytes())
                            .ifPresent(bytes -> figures.put(
                                    new FigureComparison.Figure(FigureComparison.Kind.MEMORY, null, "older"), bytes));
                    try (CaptureMemory memory =
                            analysis.open(CaptureStep.of(fullest).member(), AccessMode.STREAMED)) {
                        new LiveBlocks(memory, fullest.figures().timeNs(), memory.whole)
                                .byOperator()
                                .forEach(holder -> figures.put(
                                        new FigureComparison.Figure(
                                                FigureComparison.Kind.MEMORY_OPERATOR,
                                                null,
                                                requireNonNullElse(holder.name(), FigureComparison.NO_NAME)),
                                        holder.bytes()));
                    }
                });
        return figures;
    }
}
