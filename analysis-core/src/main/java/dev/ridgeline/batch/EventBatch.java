package dev.ridgeline.batch;

import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some thousands of events in primitive records: what every reader hands to the {@link CaptureSink}. A batch numbers
 * its own strings, lanes and argument blocks, so that many can be filled at once with nothing shared.
 */
public final class EventBatch {
    /** The fields of a slice record. */
    public static final class Slice {
        public static final int LANE = 0;
        public static final int START = 1;
        /** Negated, so that ascending order puts a parent before a child that starts with it. */
        public static final int MINUS_DURATION = 2;
        /** The slice's place in the source, which breaks ties. */
        public static final int ORDER = 3;
        /** An id of {@link #labels}. */
        public static final int LABEL = 4;

        public static final int CORRELATION = 5;
        public static final int BYTES = 6;
        public static final int ARGUMENTS = 7;
        public static final int WIDTH = 8;

        private Slice() {}
    }

    /** A begin or end event: a slice's record, with these fields in place of its times, and one more. */
    public static final class BeginOrEnd {
        /** Only halves with equal keys are paired. */
        public static final int KEY = 1;

        public static final int TIME = 2;
        public static final int IS_END = Slice.WIDTH;
        /** 1 if its other half may be in another process. */
        public static final int IS_GLOBAL = Slice.WIDTH + 1;

        public static final int WIDTH = Slice.WIDTH + 2;

        private BeginOrEnd() {}
    }

    /** The fields of one end of a link. The first four repeat those of its slice, so that both sort alike. */
    public static final class LinkEnd {
        public static final int LANE = 0;
        public static final int TIME = 1;
        /** {@link #BY_TIME} for an end that belongs to whichever slice is under it. */
        public static final int MINUS_DURATION = 2;

        public static final int ORDER = 3;
        public static final int KIND = 4;
        public static final int KEY = 5;
        /** 1 for the link's target, 0 for its source, or {@link #TARGET_IS_NEXT}. */
        public static final int IS_TARGET = 6;

        public static final int WIDTH = 7;

        public static final long BY_TIME = 1;
        /** A target that belongs to the next slice that starts on its lane. */
        public static final long TARGET_IS_NEXT = 2;

        private LinkEnd() {}
    }

    /** The fields of a counter sample. */
    public static final class Sample {
        public static final int LANE = 0;
        public static final int TIME = 1;
        public static final int VALUE_BITS = 2;
        public static final int WIDTH = 3;

        private Sample() {}
    }

    /** The fields of what a side table adds to the kernel or collective of that name and start. */
    public static final class KernelTableRow {
        /** Always 0: details sort by time alone. */
        public static final int GROUP = 0;

        public static final int START = 1;
        public static final int NAME = 2;
        public static final int OPERATOR_TYPE = 3;
        public static final int SHAPES = 4;

        public static final int INPUT_TYPES = 5;

        /** A collective's group, or the model that a gradient marker ran in. */
        public static final int SCOPE = 6;

        public static final int STEP = 7;
        public static final int ARGUMENTS = 8;
        public static final int WIDTH = 9;

        private KernelTableRow() {}
    }

    private static final int FULL_AT_FIELDS = 1 << 16;

    public final ByteStringInterner strings = new ByteStringInterner();
    public final SliceLabels labels = new SliceLabels();
    public final List<LaneKey> lanes = new ArrayList<>();
    private final Object2IntOpenHashMap<LaneKey> laneIds = new Object2IntOpenHashMap<>();
    public final LaneNames names = new LaneNames();
    public final ArgumentBlocks arguments = new ArgumentBlocks();
    public final LongRecords slices = new LongRecords(Slice.WIDTH);
    public final LongRecords beginsAndEnds = new LongRecords(BeginOrEnd.WIDTH);
    public final LongRecords linkEnds = new LongRecords(LinkEnd.WIDTH);
    public final LongRecords samples = new LongRecords(Sample.WIDTH);
    public final LongRecords details = new LongRecords(KernelTableRow.WIDTH);
    public final LongRecords memory = new LongRecords(MemoryRecord.WIDTH);
    private int events;

    public int lane(LaneKey key) {
        int id = laneIds.getOrDefault(key, Missing.INDEX);
        if (id == Missing.INDEX) {
            id = lanes.size();
            laneIds.put(key, id);
            lanes.add(key);
        }
        return id;
    }

    public void addSlice(MutableSlice slice) {
        append(slices, slice);
    }

    /** Adds the begin or the end of a slice, at the draft's start. The sink pairs them. */
    public void addBeginOrEnd(MutableSlice slice, long key, boolean isEnd, boolean isGlobal) {
        int at = append(beginsAndEnds, slice);
        beginsAndEnds.fields()[at + BeginOrEnd.KEY] = key;
        beginsAndEnds.fields()[at + BeginOrEnd.TIME] = slice.startNs;
        beginsAndEnds.fields()[at + BeginOrEnd.IS_END] = isEnd ? 1 : 0;
        beginsAndEnds.fields()[at + BeginOrEnd.IS_GLOBAL] = isGlobal ? 1 : 0;
    }

    private int append(LongRecords records, MutableSlice slice) {
        int at = records.append();
        long[] fields = records.fields();
        fields[at + Slice.LANE] = slice.lane;
        fields[at + Slice.START] = slice.startNs;
        fields[at + Slice.MINUS_DURATION] = -slice.durationNs;
        fields[at + Slice.ORDER] = events++;
        fields[at + Slice.LABEL] =
                labels.intern(slice.name, slice.category, slice.taskType, slice.statedKind, slice.dataType);
        fields[at + Slice.CORRELATION] = slice.correlation;
        fields[at + Slice.BYTES] = slice.bytes;
        fields[at + Slice.ARGUMENTS] = slice.arguments;
        return at;
    }

    /** Makes the slice added last one end of a link. Ends of one kind with equal keys are joined. */
    public void linkLastSlice(LinkKind kind, long key, boolean isTarget) {
        int at = appendLinkEnd(kind, key, isTarget);
        System.arraycopy(slices.fields(), slices.length() - Slice.WIDTH, linkEnds.fields(), at, LinkEnd.KIND);
    }

    /** Makes the innermost slice at that time on that lane one end of a link. */
    public void linkAt(int lane, long timeNs, LinkKind kind, long key, boolean isTarget) {
        int at = appendLinkEnd(kind, key, isTarget);
        long[] fields = linkEnds.fields();
        fields[at + LinkEnd.LANE] = lane;
        fields[at + LinkEnd.TIME] = timeNs;
        fields[at + LinkEnd.MINUS_DURATION] = LinkEnd.BY_TIME;
        fields[at + LinkEnd.ORDER] = events++;
    }

    /** Makes the next slice that starts on that lane the target of a link. */
    public void linkToNext(int lane, long timeNs, LinkKind kind, long key) {
        linkAt(lane, timeNs, kind, key, true);
        linkEnds.fields()[linkEnds.length() - LinkEnd.WIDTH + LinkEnd.IS_TARGET] = LinkEnd.TARGET_IS_NEXT;
    }

    private int appendLinkEnd(LinkKind kind, long key, boolean isTarget) {
        int at = linkEnds.append();
        long[] fields = linkEnds.fields();
        fields[at + LinkEnd.KIND] = kind.ordinal();
        fields[at + LinkEnd.KEY] = key;
        fields[at + LinkEnd.IS_TARGET] = isTarget ? 1 : 0;
        return at;
    }

    public void addSample(int lane, long timeNs, double value) {
        int at = samples.append();
        long[] fields = samples.fields();
        fields[at + Sample.LANE] = lane;
        fields[at + Sample.TIME] = timeNs;
        fields[at + Sample.VALUE_BITS] = Double.doubleToRawLongBits(value);
    }

    /** Takes the fields of a {@link MemoryRecord}, in their order. */
    public void addMemory(
            MemoryRecord.Kind kind,
            long timeNs,
            @Nullable Integer device,
            int name,
            long bytes,
            long release,
            long allocated,
            long reserved) {
        int at = memory.append();
        long[] fields = memory.fields();
        fields[at + MemoryRecord.KIND] = kind.ordinal();
        fields[at + MemoryRecord.TIME] = timeNs;
        fields[at + MemoryRecord.DEVICE] = device == null ? Missing.INDEX : device;
        fields[at + MemoryRecord.NAME] = name;
        fields[at + MemoryRecord.BYTES] = bytes;
        fields[at + MemoryRecord.RELEASE] = release;
        fields[at + MemoryRecord.ALLOCATED] = allocated;
        fields[at + MemoryRecord.RESERVED] = reserved;
    }

    public void addDetail(long startNs, int name, int operatorType, int shapes, int step, long argumentsReference) {
        int at = details.append();
        long[] fields = details.fields();
        fields[at + KernelTableRow.GROUP] = 0;
        fields[at + KernelTableRow.START] = startNs;
        fields[at + KernelTableRow.NAME] = name;
        fields[at + KernelTableRow.OPERATOR_TYPE] = operatorType;
        fields[at + KernelTableRow.SHAPES] = shapes;
        fields[at + KernelTableRow.INPUT_TYPES] = Missing.INDEX;
        fields[at + KernelTableRow.STEP] = step;
        fields[at + KernelTableRow.SCOPE] = Missing.INDEX;
        fields[at + KernelTableRow.ARGUMENTS] = argumentsReference;
    }

    /** Completes the detail that was added last. */
    public void setScope(int scope) {
        details.fields()[details.length() - KernelTableRow.WIDTH + KernelTableRow.SCOPE] = scope;
    }

    /** Completes the detail that was added last. */
    public void setInputTypes(int types) {
        details.fields()[details.length() - KernelTableRow.WIDTH + KernelTableRow.INPUT_TYPES] = types;
    }

    /** Whether a reader that fills batches row by row should hand this one over. */
    public boolean isFull() {
        return slices.length() + linkEnds.length() + samples.length() + details.length() + memory.length()
                >= FULL_AT_FIELDS;
    }

    /** A batch with the same content under the same ids, and no room to spare. */
    public EventBatch copy() {
        EventBatch copy = new EventBatch();
        for (int id = 0; id < strings.size(); id++) {
            copy.strings.internFrom(strings, id);
        }
        for (int id = 0; id < labels.size(); id++) {
            copy.labels.intern(
                    labels.name(id),
                    labels.category(id),
                    labels.taskType(id),
                    labels.statedKind(id),
                    labels.dataType(id));
        }
        lanes.forEach(copy::lane);
        copy.names.addAll(names);
        copy.arguments.seal().addAll(arguments.seal());
        copy.slices.copyFrom(slices);
        copy.beginsAndEnds.copyFrom(beginsAndEnds);
        copy.linkEnds.copyFrom(linkEnds);
        copy.samples.copyFrom(samples);
        copy.details.copyFrom(details);
        copy.memory.copyFrom(memory);
        copy.events = events;
        return copy;
    }

    public void clear() {
        strings.clear();
        labels.clear();
        lanes.clear();
        laneIds.clear();
        names.clear();
        arguments.clear();
        slices.clear();
        beginsAndEnds.clear();
        linkEnds.clear();
        samples.clear();
        details.clear();
        memory.clear();
        events = 0;
    }

    /** How many places in the source's order this batch takes up. */
    public int eventCount() {
        return events;
    }
}
