package dev.ridgeline.store.build;

import dev.ridgeline.batch.ArgumentBlocks;
import dev.ridgeline.batch.ByteStringInterner;
import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.LongRecords;
import dev.ridgeline.batch.SliceLabels;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.EndArguments;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects all that a reader finds in one source, which may cover several devices. */
public final class EventCollector implements CaptureSink, Closeable {
    private static final int BLOCKS_PER_BATCH = 32;

    final SpillSpace spillSpace;
    final ByteStringInterner strings = new ByteStringInterner();
    final SliceLabels labels = new SliceLabels();
    final List<LaneKey> lanes = new ArrayList<>();
    final LaneNames names = new LaneNames();
    /** Which labels occur on which lanes: the lane in the high half, the label in the low half. */
    final LongOpenHashSet laneLabels = new LongOpenHashSet();

    final CollectiveTimings timings = new CollectiveTimings();
    final RecordSorter slices;
    final RecordSorter linkEnds;
    final RecordSorter samples;
    final RecordSorter details;
    final MemoryRecords memory;

    private final RecordSorter beginsAndEnds;
    private final SourceMetadata facts;
    private final Object2IntOpenHashMap<LaneKey> laneIds = new Object2IntOpenHashMap<>();
    private @Nullable TableWriter<Arguments> arguments;
    private long events;
    /** Whether any slice has a correlation id. */
    boolean hasCorrelations;

    private long lastNs = Long.MIN_VALUE;

    public EventCollector(SpillSpace spillSpace, SourceMetadata facts) {
        this.spillSpace = spillSpace;
        this.facts = facts;
        slices = spillSpace.sorter(EventBatch.Slice.WIDTH, EventBatch.Slice.LABEL);
        beginsAndEnds = spillSpace.sorter(EventBatch.BeginOrEnd.WIDTH, EventBatch.Slice.LABEL);
        linkEnds = spillSpace.sorter(EventBatch.LinkEnd.WIDTH, EventBatch.LinkEnd.KIND);
        samples = spillSpace.sorter(EventBatch.Sample.WIDTH, EventBatch.Sample.VALUE_BITS);
        details = spillSpace.sorter(EventBatch.KernelTableRow.WIDTH, EventBatch.KernelTableRow.NAME);
        memory = new MemoryRecords(spillSpace);
    }

    @Override
    public SourceMetadata facts() {
        return facts;
    }

    @Override
    public void add(EventBatch batch) throws IOException {
        int[] stringIds = new int[batch.strings.size()];
        Arrays.setAll(stringIds, id -> strings.internFrom(batch.strings, id));
        int[] laneIdsOfBatch = batch.lanes.stream().mapToInt(this::laneId).toArray();
        names.addAll(batch.names);
        long firstBlock = addArguments(batch.arguments);
        int[] labelIds = labelIds(batch.labels, stringIds);
        slices.addAll(renumberSlices(batch.slices, laneIdsOfBatch, labelIds, firstBlock));
        beginsAndEnds.addAll(renumberSlices(batch.beginsAndEnds, laneIdsOfBatch, labelIds, firstBlock));
        addLinkEnds(batch.linkEnds, laneIdsOfBatch);
        addSamples(batch.samples, laneIdsOfBatch);
        addDetails(batch.details, stringIds, firstBlock);
        memory.addAll(batch.memory, stringIds, laneIdsOfBatch);
        events += batch.eventCount() + batch.samples.count() + batch.memory.count();
        StoreLimits.check(Math.max(lanes.size(), names.size()), StoreLimits.LANES, "store.limit.lanes");
        StoreLimits.check(labels.size(), StoreLimits.DISTINCT_NAMES, "store.limit.names");
        StoreLimits.check(strings.byteCount(), StoreLimits.DISTINCT_NAME_BYTES, "store.limit.name_bytes");
        StoreLimits.check(events, StoreLimits.EVENTS, "store.limit.events");
    }

    @Override
    public void addCollectiveTiming(CollectiveTiming timing) {
        timings.add(
                strings.intern(timing.name),
                timing.group == null ? Missing.INDEX : strings.intern(timing.group),
                timing);
    }

    /** The names of the slices so far that have this category. */
    public Set<String> namesInCategory(String category) {
        int id = strings.intern(category);
        return IntStream.range(0, labels.size())
                .filter(label -> labels.category(label) == id)
                .mapToObj(label -> strings.text(labels.name(label)))
                .collect(Collectors.toSet());
    }

    public boolean hasStatedKind(SliceKind kind) {
        return IntStream.range(0, labels.size()).anyMatch(label -> labels.statedKind(label) == kind);
    }

    /** Ends the reading, and returns the finished files of arguments. */
    List<Path> finishReading() throws IOException {
        List<Path> files = new ArrayList<>(List.of(spillSpace.directory().resolve(CaptureTable.ARGUMENTS.fileName())));
        try (RecordSorter endArguments = spillSpace.sorter(3, 2)) {
            BeginEndPairing pairing = new BeginEndPairing(slices, endArguments, lastNs);
            facts.notes.addAll(pairing.pair(beginsAndEnds.sorted(), spillSpace));
            if (pairing.hasEndArguments) {
                files.add(writeEndArguments(endArguments.sorted()));
            }
        }
        beginsAndEnds.close();
        try (TableWriter<Arguments> writer = argumentWriter()) {
            writer.finish();
        } finally {
            arguments = null;
        }
        return files;
    }

    private Path writeEndArguments(RecordCursor pair) throws IOException {
        try (TableWriter<EndArguments> table = CaptureTable.END_ARGUMENTS.createIn(spillSpace.directory())) {
            while (pair.next()) {
                table.set(EndArguments.ARGUMENTS, pair.get(1))
                        .set(EndArguments.END_ARGUMENTS, pair.get(2))
                        .endRow();
            }
            table.finish();
        }
        return spillSpace.directory().resolve(CaptureTable.END_ARGUMENTS.fileName());
    }

    @Override
    public void close() throws IOException {
        try (slices;
                beginsAndEnds;
                linkEnds;
                samples;
                details;
                memory) {
            if (arguments != null) {
                arguments.close();
            }
        }
    }

    private TableWriter<Arguments> argumentWriter() throws IOException {
        if (arguments == null) {
            arguments = new TableWriter<>(
                    spillSpace.directory().resolve(CaptureTable.ARGUMENTS.fileName()),
                    Arguments.class,
                    BLOCKS_PER_BATCH);
        }
        return arguments;
    }

    private int laneId(LaneKey key) {
        int id = laneIds.computeIfAbsent(key, unseen -> lanes.size());
        if (id == lanes.size()) {
            lanes.add(key);
        }
        return id;
    }

    private int[] labelIds(SliceLabels local, int[] stringIds) {
        int[] ids = new int[local.size()];
        Arrays.setAll(
                ids,
                label -> labels.intern(
                        stringIds[local.name(label)],
                        renumber(local.category(label), stringIds),
                        renumber(local.taskType(label), stringIds),
                        local.statedKind(label),
                        local.dataType(label)));
        return ids;
    }

    /** Returns what to add to the batch's references. */
    private long addArguments(ArgumentBlocks blocks) throws IOException {
        TableWriter<Arguments> writer = argumentWriter();
        long firstBlock = ArgumentBlocks.reference(writer.rows(), 0);
        for (byte[] block : blocks.seal()) {
            writer.set(Arguments.ZSTD_BLOCK, block).endRow();
        }
        return firstBlock;
    }

    private LongRecords renumberSlices(LongRecords records, int[] laneOf, int[] labelOf, long firstBlock) {
        long[] fields = records.fields();
        boolean whole = records.width == EventBatch.Slice.WIDTH;
        int[] lastLaneOfLabel = new int[labelOf.length];
        Arrays.fill(lastLaneOfLabel, Missing.INDEX);
        for (int at = 0; at < records.length(); at += records.width) {
            lastNs = Math.max(
                    lastNs,
                    whole
                            ? fields[at + EventBatch.Slice.START] - fields[at + EventBatch.Slice.MINUS_DURATION]
                            : fields[at + EventBatch.BeginOrEnd.TIME]);
            int lane = laneOf[(int) fields[at + EventBatch.Slice.LANE]];
            int label = (int) fields[at + EventBatch.Slice.LABEL];
            hasCorrelations |= fields[at + EventBatch.Slice.CORRELATION] != Missing.VALUE;
            if (lastLaneOfLabel[label] != lane) {
                lastLaneOfLabel[label] = lane;
                laneLabels.add((long) lane << 32 | labelOf[label]);
            }
            fields[at + EventBatch.Slice.LANE] = lane;
            fields[at + EventBatch.Slice.LABEL] = labelOf[label];
            fields[at + EventBatch.Slice.ORDER] += events;
            fields[at + EventBatch.Slice.ARGUMENTS] = shift(fields[at + EventBatch.Slice.ARGUMENTS], firstBlock);
        }
        return records;
    }

    private void addLinkEnds(LongRecords ends, int[] laneOf) throws IOException {
        long[] fields = ends.fields();
        for (int at = 0; at < ends.length(); at += EventBatch.LinkEnd.WIDTH) {
            fields[at + EventBatch.LinkEnd.LANE] = laneOf[(int) fields[at + EventBatch.LinkEnd.LANE]];
            fields[at + EventBatch.LinkEnd.ORDER] += events;
        }
        linkEnds.addAll(ends);
    }

    private void addSamples(LongRecords added, int[] laneOf) throws IOException {
        long[] fields = added.fields();
        for (int at = 0; at < added.length(); at += EventBatch.Sample.WIDTH) {
            fields[at + EventBatch.Sample.LANE] = laneOf[(int) fields[at + EventBatch.Sample.LANE]];
        }
        samples.addAll(added);
    }

    private void addDetails(LongRecords added, int[] stringIds, long firstBlock) throws IOException {
        long[] fields = added.fields();
        for (int at = 0; at < added.length(); at += EventBatch.KernelTableRow.WIDTH) {
            for (int field = EventBatch.KernelTableRow.NAME; field <= EventBatch.KernelTableRow.STEP; field++) {
                fields[at + field] = renumber((int) fields[at + field], stringIds);
            }
            fields[at + EventBatch.KernelTableRow.ARGUMENTS] =
                    shift(fields[at + EventBatch.KernelTableRow.ARGUMENTS], firstBlock);
        }
        details.addAll(added);
    }

    private static int renumber(int id, int[] ids) {
        return id == Missing.INDEX ? id : ids[id];
    }

    private static long shift(long reference, long firstBlock) {
        return reference == Missing.VALUE ? reference : reference + firstBlock;
    }
}
