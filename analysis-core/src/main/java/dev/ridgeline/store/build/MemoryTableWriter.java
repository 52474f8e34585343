package dev.ridgeline.store.build;

import dev.ridgeline.batch.MemoryRecord;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.MemoryBlocks;
import dev.ridgeline.store.tables.MemoryCurve;
import dev.ridgeline.store.tables.MemoryReservations;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one device's memory tables. Allocators are never added up: the framework's is kept, and else the graph engine's. */
final class MemoryTableWriter {
    private final EventCollector collector;
    private final MemoryRecords records;
    private final LaneOrder plan;
    private final Path folder;
    private final int device;
    private final DenseRangeFinder range;
    private final long timeBaseNs;
    private boolean countsFromZero;
    private long unmatchedFrees;
    private long skippedEvents;
    private Manifest.Allocator allocator = Manifest.Allocator.FRAMEWORK;

    /** @param range takes the times of the curve */
    MemoryTableWriter(EventCollector collector, LaneOrder plan, Path folder, int device, DenseRangeFinder range) {
        this.collector = collector;
        this.records = collector.memory;
        this.plan = plan;
        this.folder = folder;
        this.device = device;
        this.range = range;
        this.timeBaseNs = collector.facts().timeBaseNs;
    }

    void write(boolean computesOnHost) throws IOException {
        if (records.has(MemoryRecord.Kind.DEVICE_EVENT, device)) {
            writeEvents(MemoryRecord.Kind.DEVICE_EVENT);
        } else if (computesOnHost && records.has(MemoryRecord.Kind.HOST_EVENT, device)) {
            allocator = Manifest.Allocator.HOST;
            writeEvents(MemoryRecord.Kind.HOST_EVENT);
        } else if (!writeTables(MemoryRecord.Kind.FRAMEWORK_TOTALS, MemoryRecord.Kind.FRAMEWORK_BLOCK)) {
            allocator = writeTables(MemoryRecord.Kind.GRAPH_ENGINE_TOTALS, MemoryRecord.Kind.GRAPH_ENGINE_BLOCK)
                    ? Manifest.Allocator.GRAPH_ENGINE
                    : Manifest.Allocator.NONE;
        }
        if (records.has(MemoryRecord.Kind.RESERVATION, device)) {
            writeReservations();
        }
    }

    /** After writing. Null if the source has nothing for this device. */
    Manifest.@Nullable Memory summary(List<Integer> devicesLeftOut) {
        if (allocator == Manifest.Allocator.NONE && !records.has(MemoryRecord.Kind.RESERVATION, device)) {
            return null;
        }
        return new Manifest.Memory(
                allocator,
                countsFromZero,
                collector.facts().memoryIsCut || collector.facts().partial,
                unmatchedFrees,
                skippedEvents,
                devicesLeftOut.isEmpty() ? null : devicesLeftOut);
    }

    private boolean writeTables(MemoryRecord.Kind totals, MemoryRecord.Kind blocks) throws IOException {
        if (!records.has(totals, device)) {
            return false;
        }
        try (TableWriter<MemoryCurve> curve = CaptureTable.MEMORY_CURVE.createIn(folder)) {
            for (RecordCursor point = records.sorted(totals); nextOwn(point); ) {
                addPoint(
                        curve,
                        point.get(MemoryRecord.TIME),
                        point.get(MemoryRecord.ALLOCATED),
                        point.get(MemoryRecord.RESERVED));
            }
            curve.finish();
        }
        if (records.has(blocks, device)) {
            writeBlocks(records.sorted(blocks), false);
        }
        return true;
    }

    /** Events are paired by address. Their order decides what is alive, so those of one timestamp are put 1 ns apart. */
    private void writeEvents(MemoryRecord.Kind kind) throws IOException {
        try (TableWriter<MemoryCurve> curve = CaptureTable.MEMORY_CURVE.createIn(folder);
                RecordSorter blocks = collector.spillSpace.sorter(MemoryRecord.WIDTH, MemoryRecord.DEVICE)) {
            Long2ObjectMap<long[]> open = new Long2ObjectOpenHashMap<>();
            boolean hasAddresses = false;
            long timeNs = Long.MIN_VALUE;
            long allocated = 0;
            for (RecordCursor event = records.sorted(kind); nextOwn(event); ) {
                int lane = plan.placeOf(event.getInt(MemoryRecord.NAME));
                long bytes = event.get(MemoryRecord.BYTES);
                skippedEvents += bytes == Missing.VALUE ? 1 : 0;
                if (lane != Missing.INDEX && bytes != Missing.VALUE) {
                    timeNs = Math.max(timeNs + 1, event.get(MemoryRecord.TIME));
                    boolean hasTotal = event.get(MemoryRecord.ALLOCATED) != Missing.VALUE;
                    countsFromZero = !hasTotal && (countsFromZero || curve.rows() == 0);
                    allocated = hasTotal ? event.get(MemoryRecord.ALLOCATED) : allocated + bytes;
                    addPoint(curve, timeNs, allocated, event.get(MemoryRecord.RESERVED));
                    hasAddresses |= pair(open, event.get(MemoryRecord.RELEASE), timeNs, lane, bytes, blocks);
                }
            }
            curve.finish();
            for (long[] block : open.values()) {
                blocks.add(block);
            }
            if (hasAddresses) {
                writeBlocks(blocks.sorted(), true);
            }
        }
    }

    /** An address that is handed out again has lost its free, and its block ends there. Returns whether there is an address. */
    private boolean pair(
            Long2ObjectMap<long[]> open, long address, long timeNs, int lane, long bytes, RecordSorter blocks)
            throws IOException {
        if (address == Missing.VALUE || bytes == 0) {
            return address != Missing.VALUE;
        }
        long[] ended = bytes < 0
                ? open.remove(address)
                : open.put(address, new long[] {0, timeNs, device, lane, bytes, Missing.VALUE, 0, 0});
        if (ended != null) {
            ended[MemoryRecord.RELEASE] = timeNs;
            blocks.add(ended);
        } else if (bytes < 0) {
            unmatchedFrees++;
        }
        return true;
    }

    /** An allocator without a cache states 0 as reserved. */
    private void addPoint(TableWriter<MemoryCurve> curve, long timeNs, long allocated, long reserved)
            throws IOException {
        range.add(timeNs + timeBaseNs);
        curve.set(MemoryCurve.TIME_NS, timeNs + timeBaseNs)
                .set(MemoryCurve.ALLOCATED_BYTES, allocated)
                .set(MemoryCurve.RESERVED_BYTES, reserved <= 0 ? Missing.VALUE : reserved)
                .endRow();
    }

    /** A block of the workspace allocator is known only by the totals that it has written at the same moment. */
    private void writeBlocks(RecordCursor block, boolean byLane) throws IOException {
        RecordCursor workspace = records.sorted(MemoryRecord.Kind.WORKSPACE_TOTALS);
        boolean hasWorkspace = nextOwn(workspace);
        try (TableWriter<MemoryBlocks> table = CaptureTable.MEMORY_BLOCKS.createIn(folder)) {
            while (nextOwn(block)) {
                long timeNs = block.get(MemoryRecord.TIME);
                long releaseNs = block.get(MemoryRecord.RELEASE);
                while (hasWorkspace && workspace.get(MemoryRecord.TIME) < timeNs) {
                    hasWorkspace = nextOwn(workspace);
                }
                if (block.get(MemoryRecord.BYTES) < 0) {
                    unmatchedFrees++;
                } else if (!hasWorkspace || workspace.get(MemoryRecord.TIME) != timeNs) {
                    table.set(MemoryBlocks.ALLOCATED_NS, timeNs + timeBaseNs)
                            .set(
                                    MemoryBlocks.RELEASED_NS,
                                    releaseNs == Missing.VALUE ? releaseNs : releaseNs + timeBaseNs)
                            .set(MemoryBlocks.BYTES, block.get(MemoryRecord.BYTES))
                            .set(MemoryBlocks.NAME, byLane ? Missing.INDEX : block.get(MemoryRecord.NAME))
                            .set(MemoryBlocks.LANE, byLane ? block.get(MemoryRecord.NAME) : Missing.INDEX)
                            .endRow();
                }
            }
            table.finish();
        }
    }

    private void writeReservations() throws IOException {
        Int2LongMap held = new Int2LongOpenHashMap();
        try (TableWriter<MemoryReservations> table = CaptureTable.MEMORY_RESERVATIONS.createIn(folder)) {
            for (RecordCursor sample = records.sorted(MemoryRecord.Kind.RESERVATION); nextOwn(sample); ) {
                long bytes = sample.get(MemoryRecord.RESERVED);
                if (held.put(sample.getInt(MemoryRecord.NAME), bytes) != bytes) {
                    table.set(MemoryReservations.TIME_NS, sample.get(MemoryRecord.TIME) + timeBaseNs)
                            .set(MemoryReservations.COMPONENT, sample.get(MemoryRecord.NAME))
                            .set(MemoryReservations.BYTES, bytes)
                            .endRow();
                }
            }
            table.finish();
        }
    }

    private boolean nextOwn(RecordCursor record) throws IOException {
        while (record.next()) {
            if (record.getInt(MemoryRecord.DEVICE) == device || record.getInt(MemoryRecord.DEVICE) == Missing.INDEX) {
                return true;
            }
        }
        return false;
    }
}
