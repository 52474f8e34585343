package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.MemoryCurve;
import org.jspecify.annotations.Nullable;

/** An allocator's totals over time, on the capture's own clock. A point's values hold until the next point. */
public final class AllocatorCurve {
    public final int points;
    private final ArrowColumn time;
    private final ArrowColumn allocated;
    private final ArrowColumn reserved;

    /** @param table null for a curve without points */
    AllocatorCurve(@Nullable ArrowTable<MemoryCurve> table) {
        points = table == null ? 0 : table.rows();
        time = table == null ? ArrowColumn.EMPTY : table.column(MemoryCurve.TIME_NS);
        allocated = table == null ? ArrowColumn.EMPTY : table.column(MemoryCurve.ALLOCATED_BYTES);
        reserved = table == null ? ArrowColumn.EMPTY : table.column(MemoryCurve.RESERVED_BYTES);
    }

    /**
     * What happened in a stretch of the curve. A point is {@link Missing#INDEX} if there is no such one.
     *
     * @param peak the earliest point with the most allocated
     * @param floorBytes the least that was allocated up to that point
     */
    public record Stretch(int first, int last, int peak, int reservedPeak, long floorBytes) {
        public boolean isEmpty() {
            return last < first;
        }
    }

    public long timeNs(int point) {
        return time.get(point);
    }

    public long allocatedBytes(int point) {
        return allocated.get(point);
    }

    /** {@link Missing#VALUE} if it is not known. */
    public long reservedBytes(int point) {
        return reserved.get(point);
    }

    /** The point that holds at that time; {@link Missing#INDEX} before the first. */
    public int pointAt(long timeNs) {
        return time.firstAtLeast(timeNs + 1, 0, points) - 1;
    }

    public Stretch stretchOf(TimeSpan span) {
        int first = time.firstAtLeast(span.startNs(), 0, points);
        int end = time.firstAtLeast(span.endNs(), first, points);
        int peak = Missing.INDEX;
        int reservedPeak = Missing.INDEX;
        long most = Long.MIN_VALUE;
        long mostReserved = Missing.VALUE;
        long least = Long.MAX_VALUE;
        long floor = least;
        for (int point = first; point < end; point++) {
            long bytes = allocated.get(point);
            least = Math.min(least, bytes);
            if (bytes > most) {
                most = bytes;
                peak = point;
                floor = least;
            }
            if (reserved.get(point) > mostReserved) {
                mostReserved = reserved.get(point);
                reservedPeak = point;
            }
        }
        return new Stretch(first, end - 1, peak, reservedPeak, floor);
    }
}
