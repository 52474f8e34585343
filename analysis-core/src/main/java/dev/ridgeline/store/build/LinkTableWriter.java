package dev.ridgeline.store.build;

import dev.ridgeline.batch.LongRecords;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs link ends that share a kind and a key, and writes the links table. */
final class LinkTableWriter implements Closeable {
    private static final int KIND = 0;
    private static final int KEY = 1;
    private static final int IS_TARGET = 2;
    /** The place in the source for an issue link, and the time for any other. */
    private static final int ORDER = 3;

    private static final int HANDLE = 4;
    private static final int START = 5;
    private static final int FLAGS = 6;
    private static final int BYTES = 7;
    /** The end of a runtime call. */
    private static final int CALL_END = 8;

    private static final int WIDTH = 9;

    private static final long IS_FLOW = 1L << 40;
    private static final long IS_TASK = 1L << 41;
    private static final int DATA_TYPE_SHIFT = 32;
    private static final int COLLECTIVE_SHIFT = 48;

    private final RecordSorter ends;
    /** Each link under each of its slices: a zero, the slice, and then the other slice, the kind and whether it is outgoing in one field. */
    private final RecordSorter directed;

    private final LongRecords sources = new LongRecords(WIDTH);
    private long orphans;
    private long links;

    LinkTableWriter(SpillSpace spillSpace) {
        ends = spillSpace.sorter(WIDTH, HANDLE);
        directed = spillSpace.sorter(3, 2);
    }

    /**
     * @param context the meanings around an issuing op
     * @param call the op around it that states a collective's payload, if any
     */
    void addEnd(
            LinkKind kind,
            long key,
            boolean isTarget,
            long order,
            PlacedSlice slice,
            boolean isFlow,
            int context,
            @Nullable PlacedSlice call)
            throws IOException {
        int at = ends.append();
        long[] fields = ends.fields();
        fields[at + KIND] = kind.ordinal();
        fields[at + KEY] = key;
        fields[at + IS_TARGET] = isTarget ? 1 : 0;
        fields[at + ORDER] = order;
        fields[at + HANDLE] = slice.handle;
        fields[at + START] = slice.startNs;
        fields[at + FLAGS] = context
                | (call == null ? 0 : (long) call.tag.dataType().ordinal() << DATA_TYPE_SHIFT)
                | (call == null ? 0 : (long) call.tag.collective().ordinal() << COLLECTIVE_SHIFT)
                | (isFlow ? IS_FLOW : 0)
                | (slice.tag.isTask() ? IS_TASK : 0);
        fields[at + BYTES] = call == null ? Missing.VALUE : call.bytes;
        fields[at + CALL_END] = slice.tag.kind() == SliceKind.LAUNCH ? slice.endNs : Missing.VALUE;
    }

    void countOrphan() {
        orphans++;
    }

    /** Tells of flow ends that lie on no slice, or that nothing leads to. */
    List<Note> notes() {
        return orphans == 0
                ? List.of()
                : List.of(Note.of(WarningCode.ORPHAN_FLOWS, "store.orphan_flows", Message.count(orphans, "flow_end")));
    }

    long links() {
        return links;
    }

    /** Pairs the ends, and tells the tasks table what issued and launched each task. */
    void join(SliceTableWriter rows, TaskTableWriter tasks) throws IOException {
        long kind = -1;
        long key = 0;
        int targets = 0;
        int source = 0;
        long kindWithSource = -1;
        for (RecordCursor end = ends.sorted(); end.next(); ) {
            if (end.get(KIND) != kind || end.get(KEY) != key) {
                kind = end.get(KIND);
                key = end.get(KEY);
                sources.clear();
                targets = 0;
                source = 0;
            }
            if (end.get(IS_TARGET) == 0) {
                addSource(end);
                kindWithSource = kind;
            } else if (sources.count() == 0) {
                orphans += (end.get(FLAGS) & IS_FLOW) != 0 ? 1 : 0;
                // Correlation ids ascend with time.
                if (kindWithSource != kind && (end.get(FLAGS) & (IS_FLOW | IS_TASK)) == IS_TASK) {
                    tasks.addCause(end.get(START), end.get(HANDLE), TaskCause.BEFORE_RECORDING);
                }
            } else {
                source = kind == LinkKind.ISSUE.ordinal()
                        ? Math.min(targets++, sources.count() - 1) * WIDTH
                        : latestBefore(end, source);
                link(source, end, rows, tasks);
            }
        }
        ends.close();
    }

    void write(Path folder) throws IOException {
        try (TableWriter<Links> table = CaptureTable.LINKS.createIn(folder)) {
            for (RecordCursor link = directed.sorted(); link.next(); ) {
                table.set(Links.SLICE, link.get(1))
                        .set(Links.OTHER, link.get(2) >>> 8)
                        .set(Links.KIND, link.get(2) >>> 1 & 0x7F)
                        .set(Links.OUTGOING, link.get(2) & 1)
                        .endRow();
            }
            table.finish();
        }
    }

    @Override
    public void close() throws IOException {
        try (directed) {
            ends.close();
        }
    }

    private void addSource(RecordCursor end) {
        int at = sources.append();
        for (int field = ORDER; field < WIDTH; field++) {
            sources.fields()[at + field] = end.get(field);
        }
    }

    /** A key can be used again later, and a step of a flow is a target and a source at once. */
    private int latestBefore(RecordCursor target, int from) {
        long[] fields = sources.fields();
        int best = from;
        for (int next = from + WIDTH;
                next < sources.length() && fields[next + ORDER] <= target.get(ORDER);
                next += WIDTH) {
            if (fields[next + HANDLE] == target.get(HANDLE) && fields[next + ORDER] == target.get(ORDER)) {
                break;
            }
            best = next;
        }
        return best;
    }

    private void link(int source, RecordCursor target, SliceTableWriter rows, TaskTableWriter tasks)
            throws IOException {
        long[] fields = sources.fields();
        int from = rows.sliceOf(fields[source + HANDLE]);
        int to = rows.sliceOf(target.get(HANDLE));
        if (from == to) {
            return;
        }
        directed.add(0, from, (long) to << 8 | target.get(KIND) << 1 | 1);
        directed.add(0, to, (long) from << 8 | target.get(KIND) << 1);
        links++;
        LinkKind kind = LinkKind.of(target.getInt(KIND));
        if ((target.get(FLAGS) & IS_TASK) != 0 && (kind == LinkKind.ISSUE || kind == LinkKind.LAUNCH)) {
            long flags = fields[source + FLAGS];
            tasks.addCause(
                    target.get(START),
                    target.get(HANDLE),
                    new TaskCause(
                            kind,
                            fields[source + START],
                            fields[source + CALL_END],
                            rows.laneOf(fields[source + HANDLE]),
                            (int) flags,
                            CollectiveKind.of((int) (flags >>> COLLECTIVE_SHIFT)),
                            fields[source + BYTES],
                            DataType.of((int) (flags >>> DATA_TYPE_SHIFT & 0xFF))));
        }
    }
}
