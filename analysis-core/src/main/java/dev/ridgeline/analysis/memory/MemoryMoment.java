package dev.ridgeline.analysis.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.model.Missing;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A capture's memory at one moment: its peak, unless another was asked for.
 *
 * @param timeNs on the capture's own clock
 * @param operator that of the latest allocation by then
 * @param olderBytes allocated before the recording, and still held
 * @param lacksBlocks whether more is unaccounted for than was there at the start, which only a table with rows missing explains
 */
public record MemoryMoment(
        MemoryPeaks peaks,
        long timeNs,
        long shiftNs,
        PhaseSpan.@Nullable Phase phase,
        @Nullable String operator,
        @Nullable Long allocatedBytes,
        @Nullable Long reservedBytes,
        @Nullable Long processBytes,
        @Nullable Long liveCount,
        @Nullable Long liveBytes,
        @Nullable Long olderBytes,
        boolean lacksBlocks) {
    /** Allocators round their blocks. */
    private static final double TOLERANCE = 0.01;

    static MemoryMoment at(CaptureMemory memory, MemoryPeaks peaks, long timeNs) {
        Blocks blocks = memory.blocks;
        int point = memory.curve.pointAt(timeNs);
        boolean isPeak = peaks.allocated() != null && peaks.allocated().timeNs() == timeNs;
        Long allocated = isPeak ? Long.valueOf(requireNonNull(peaks.allocated()).bytes()) : allocatedAt(memory, point);
        LongSummaryStatistics live =
                blocks.aliveAt(timeNs, memory.whole).mapToLong(blocks::bytes).summaryStatistics();
        boolean isAccounted = allocated != null && blocks.areRecorded && !memory.kind.countsFromZero();
        long unaccounted = requireNonNullElse(allocated, 0L) - live.getSum();
        boolean lacksBlocks = isAccounted
                && (double) (unaccounted - memory.bytesAtStart()) > TOLERANCE * (double) requireNonNull(allocated);
        OptionalInt latest = lacksBlocks ? OptionalInt.empty() : blocks.latestBy(timeNs);
        return new MemoryMoment(
                peaks,
                timeNs,
                memory.shiftNs,
                memory.phases().at(timeNs),
                latest.isEmpty() ? null : blocks.nameOf(latest.getAsInt()),
                allocated,
                point == Missing.INDEX ? null : Missing.toNull(memory.curve.reservedBytes(point)),
                memory.process().map(process -> process.bytesAt(timeNs)).orElse(null),
                blocks.areRecorded ? Long.valueOf(live.getCount()) : null,
                blocks.areRecorded ? Long.valueOf(live.getSum()) : null,
                isAccounted && unaccounted >= 0 && !lacksBlocks ? Long.valueOf(unaccounted) : null,
                lacksBlocks);
    }

    /** From the run's origin. */
    public long positionNs() {
        return timeNs + shiftNs;
    }

    /** Whether the blocks add up to more than the allocator's total. */
    boolean isContradicted() {
        return liveBytes != null && allocatedBytes != null && liveBytes > allocatedBytes;
    }

    private static @Nullable Long allocatedAt(CaptureMemory memory, int point) {
        if (point != Missing.INDEX) {
            return memory.curve.allocatedBytes(point);
        }
        return memory.curve.points > 0 && memory.blocks.areRecorded && !memory.kind.countsFromZero()
                ? Long.valueOf(memory.bytesAtStart())
                : null;
    }
}
