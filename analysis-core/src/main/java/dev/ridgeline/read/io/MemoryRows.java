package dev.ridgeline.read.io;

import dev.ridgeline.batch.MemoryRecord;
import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.model.Missing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the rows of the vendor's memory tables into records, from text and database alike. The totals come before the blocks. */
public final class MemoryRows {
    /** An allocator's totals at a moment. Any of them can be {@link Missing#VALUE}. */
    public record Totals(long timeNs, long allocated, long reserved) {}

    private final BatchWriter feed;
    /** After these times only the blocks' own totals give the curve: the table of totals is cut, or absent. */
    private long frameworkUntilNs = Long.MIN_VALUE;

    private long graphEngineUntilNs = Long.MIN_VALUE;

    public MemoryRows(BatchWriter feed) {
        this.feed = feed;
    }

    /** Returns false if the row lacks a cell that it needs. */
    public boolean addTotals(String component, @Nullable Integer device, Totals totals) {
        MemoryNames.Component owner = MemoryNames.componentOf(component);
        if (owner == MemoryNames.Component.PROCESS) {
            return addReservation(null, device, totals.timeNs, totals.reserved);
        } else if (owner == MemoryNames.Component.OTHER) {
            return !component.isEmpty();
        } else if (totals.timeNs == Missing.VALUE || totals.allocated == Missing.VALUE) {
            return false;
        }
        if (owner == MemoryNames.Component.GRAPH_ENGINE) {
            graphEngineUntilNs = Math.max(graphEngineUntilNs, totals.timeNs);
            add(MemoryRecord.Kind.GRAPH_ENGINE_TOTALS, device, totals);
        } else {
            frameworkUntilNs = Math.max(frameworkUntilNs, totals.timeNs);
            add(
                    owner == MemoryNames.Component.WORKSPACE
                            ? MemoryRecord.Kind.WORKSPACE_TOTALS
                            : MemoryRecord.Kind.FRAMEWORK_TOTALS,
                    device,
                    totals);
        }
        return true;
    }

    /** @param component null for the whole process */
    public boolean addReservation(@Nullable String component, @Nullable Integer device, long timeNs, long bytes) {
        boolean isWhole = timeNs != Missing.VALUE && bytes != Missing.VALUE && !"".equals(component);
        if (isWhole) {
            feed.batch.addMemory(
                    MemoryRecord.Kind.RESERVATION,
                    timeNs,
                    device,
                    feed.string(component),
                    Missing.VALUE,
                    Missing.VALUE,
                    Missing.VALUE,
                    bytes);
        }
        return isWhole;
    }

    /** A block from before the recording has a negative size, and only its release. */
    public boolean addBlock(
            String name,
            boolean ofGraphEngine,
            @Nullable Integer device,
            long bytes,
            Totals allocation,
            Totals release) {
        for (Totals totals : List.of(allocation, release)) {
            if (totals.timeNs > (ofGraphEngine ? graphEngineUntilNs : frameworkUntilNs)
                    && totals.allocated != Missing.VALUE) {
                add(
                        ofGraphEngine ? MemoryRecord.Kind.GRAPH_ENGINE_TOTALS : MemoryRecord.Kind.FRAMEWORK_TOTALS,
                        device,
                        totals);
            }
        }
        boolean onlyFreed = allocation.timeNs == Missing.VALUE;
        if (bytes == Missing.VALUE
                || (onlyFreed && release.timeNs == Missing.VALUE)
                || (release.timeNs != Missing.VALUE && release.timeNs < allocation.timeNs)) {
            return false;
        }
        feed.batch.addMemory(
                ofGraphEngine ? MemoryRecord.Kind.GRAPH_ENGINE_BLOCK : MemoryRecord.Kind.FRAMEWORK_BLOCK,
                onlyFreed ? release.timeNs : allocation.timeNs,
                device,
                feed.string(MemoryNames.withoutPrefix(name)),
                onlyFreed ? -Math.max(1, Math.abs(bytes)) : bytes,
                release.timeNs,
                Missing.VALUE,
                Missing.VALUE);
        return true;
    }

    private void add(MemoryRecord.Kind kind, @Nullable Integer device, Totals totals) {
        feed.batch.addMemory(
                kind,
                totals.timeNs,
                device,
                Missing.INDEX,
                Missing.VALUE,
                Missing.VALUE,
                totals.allocated,
                totals.reserved);
    }
}
