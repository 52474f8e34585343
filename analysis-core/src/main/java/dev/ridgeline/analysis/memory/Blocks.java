package dev.ridgeline.analysis.memory;

import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.MemoryBlocks;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An allocator's blocks, numbered by the time of allocation, and who made each. Times are on the capture's own clock. */
public final class Blocks {
    /** False if the source has only totals, so that nothing is known of any block. */
    public final boolean areRecorded;

    public final int count;
    private final ArrowColumn allocated;
    private final ArrowColumn released;
    private final ArrowColumn bytes;
    private final ArrowColumn name;
    private final ArrowColumn lane;
    private final IntFunction<String> names;
    private final Supplier<HostOps> ops;

    Blocks(@Nullable ArrowTable<MemoryBlocks> table, IntFunction<String> names, Supplier<HostOps> ops) {
        Function<MemoryBlocks, ArrowColumn> column = field -> table == null ? ArrowColumn.EMPTY : table.column(field);
        areRecorded = table != null;
        count = table == null ? 0 : table.rows();
        allocated = column.apply(MemoryBlocks.ALLOCATED_NS);
        released = column.apply(MemoryBlocks.RELEASED_NS);
        bytes = column.apply(MemoryBlocks.BYTES);
        name = column.apply(MemoryBlocks.NAME);
        lane = column.apply(MemoryBlocks.LANE);
        this.names = names;
        this.ops = ops;
    }

    public long allocatedNs(int block) {
        return allocated.get(block);
    }

    /** {@link Long#MAX_VALUE} for one that outlives the recording. */
    public long releasedNs(int block) {
        long timeNs = released.get(block);
        return timeNs == Missing.VALUE ? Long.MAX_VALUE : timeNs;
    }

    public long bytes(int block) {
        return bytes.get(block);
    }

    IntStream allocatedIn(TimeSpan span) {
        return IntStream.range(
                allocated.firstAtLeast(span.startNs(), 0, count), allocated.firstAtLeast(span.endNs(), 0, count));
    }

    OptionalInt latestBy(long timeNs) {
        int next = allocated.firstAtLeast(timeNs + 1, 0, count);
        return next == 0 ? OptionalInt.empty() : OptionalInt.of(next - 1);
    }

    /** Those of the span that are allocated at or before that time, and released after it or never. */
    IntStream aliveAt(long timeNs, TimeSpan allocatedIn) {
        return allocatedIn(new TimeSpan(
                        allocatedIn.startNs(),
                        Math.max(allocatedIn.startNs(), Math.min(allocatedIn.endNs(), timeNs + 1))))
                .filter(block -> releasedNs(block) > timeNs);
    }

    /** The op that allocated it; {@link Missing#INDEX} if the timeline does not have that. */
    public int opOf(int block) {
        if (lane.getInt(block) != Missing.INDEX) {
            return ops.get().operatorOf(ops.get().opAt(lane.getInt(block), allocatedNs(block)));
        }
        return name.getInt(block) == Missing.INDEX
                ? Missing.INDEX
                : ops.get().opNamed(name.getInt(block), allocatedNs(block));
    }

    /** Null for one that no operator made. */
    public @Nullable String nameOf(int block) {
        if (name.getInt(block) != Missing.INDEX) {
            return names.apply(name.getInt(block));
        }
        return lane.getInt(block) == Missing.INDEX ? null : ops.get().nameOf(opOf(block));
    }
}
