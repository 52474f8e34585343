package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The most that a capture allocated, that its allocator reserved, and that its process held. Each is null where it was not recorded. */
public record MemoryPeaks(
        @Nullable Peak allocated,
        @Nullable Long reservedAtPeakBytes,
        @Nullable Peak reserved,
        @Nullable Peak process) {
    /** @param spans in order of time */
    static MemoryPeaks in(CaptureMemory memory, List<TimeSpan> spans) {
        AllocatorCurve curve = memory.curve;
        List<AllocatorCurve.Stretch> stretches = spans.stream()
                .map(curve::stretchOf)
                .filter(stretch -> !stretch.isEmpty())
                .toList();
        Optional<Integer> peak = stretches.stream()
                .map(AllocatorCurve.Stretch::peak)
                .reduce((earlier, later) ->
                        curve.allocatedBytes(later) > curve.allocatedBytes(earlier) ? later : earlier);
        return new MemoryPeaks(
                peak.map(point -> new Peak(curve.allocatedBytes(point), curve.timeNs(point)))
                        .orElse(null),
                peak.map(point -> Missing.toNull(curve.reservedBytes(point))).orElse(null),
                stretches.stream()
                        .map(AllocatorCurve.Stretch::reservedPeak)
                        .filter(point -> point != Missing.INDEX)
                        .map(point -> new Peak(curve.reservedBytes(point), curve.timeNs(point)))
                        .reduce(Peak::higher)
                        .orElse(null),
                memory.process().flatMap(process -> process.peakIn(spans)).orElse(null));
    }
}
