package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How memory went in one step, or in one call of a role.
 *
 * @param firstBytes allocated as it began
 * @param floorBytes the least allocated up to its peak
 * @param growthBytes the last value, less that of the rank's previous step in the same role
 * @param unreleasedBytes allocated in it, and never released in the recording; null without blocks
 */
public record SpanMemory(
        MemorySpan where,
        long shiftNs,
        Peak peak,
        @Nullable Long peakReservedBytes,
        long firstBytes,
        long floorBytes,
        long lastBytes,
        @Nullable Long growthBytes,
        @Nullable Long unreleasedBytes) {
    /** Empty if nothing was allocated or freed in it. */
    static Optional<SpanMemory> of(CaptureMemory memory, MemorySpan where, @Nullable SpanMemory previous) {
        AllocatorCurve curve = memory.curve;
        AllocatorCurve.Stretch stretch = curve.stretchOf(where.span());
        if (stretch.isEmpty()) {
            return Optional.empty();
        }
        long lastBytes = curve.allocatedBytes(stretch.last());
        return Optional.of(new SpanMemory(
                where,
                memory.shiftNs,
                new Peak(curve.allocatedBytes(stretch.peak()), curve.timeNs(stretch.peak())),
                stretch.reservedPeak() == Missing.INDEX
                        ? null
                        : Long.valueOf(curve.reservedBytes(stretch.reservedPeak())),
                stretch.first() > 0 ? curve.allocatedBytes(stretch.first() - 1) : memory.bytesAtStart(),
                stretch.floorBytes(),
                lastBytes,
                previous == null ? null : Long.valueOf(lastBytes - previous.lastBytes),
                memory.blocks.areRecorded
                        ? Long.valueOf(memory.blocks
                                .aliveAt(memory.whole.endNs(), where.span())
                                .mapToLong(memory.blocks::bytes)
                                .sum())
                        : null));
    }

    /** From the run's origin. */
    public TimeSpan position() {
        return where.span().shifted(shiftNs);
    }
}
