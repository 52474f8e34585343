package dev.ridgeline.store.build;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Joins kernels and collectives to what issued them and to the vendor's side tables, and writes the tasks table. */
final class TaskTableWriter implements Closeable {
    // Both sorts begin with a zero, the task's start and its handle.
    private static final int START = 1;
    private static final int HANDLE = 2;
    private static final int KEY_FIELDS = 3;

    private static final int DURATION = 3;
    private static final int NAME = 4;
    private static final int CODES = 5;
    private static final int BYTES = 6;
    private static final int LANE_GROUP = 7;
    private static final int HINTED_GROUP = 8;

    private static final int CAUSE_KIND = 3;
    private static final int CAUSE_START = 4;
    private static final int CAUSE_LANE = 5;
    private static final int CAUSE_CONTEXT = 6;
    private static final int CAUSE_BYTES = 7;
    private static final int CAUSE_DATA_TYPE = 8;

    private final EventCollector collector;
    private final RecordSorter tasks;
    private final RecordSorter causes;
    private final int markerType;
    private final Dialect dialect;
    private final Int2IntMap typeOfName = new Int2IntOpenHashMap();
    private long kernels;
    private long collectives;

    TaskTableWriter(EventCollector collector, Dialect dialect) {
        this.collector = collector;
        this.dialect = dialect;
        markerType = collector.strings.intern(dialect.gradientMarkerType());
        tasks = collector.spillSpace.sorter(HINTED_GROUP + 1, KEY_FIELDS);
        causes = collector.spillSpace.sorter(CAUSE_DATA_TYPE + 1, KEY_FIELDS);
    }

    void add(PlacedSlice task, SliceKind kind, int laneGroup) throws IOException {
        SliceClassifier.Tag tag = task.tag;
        int codes = kind.ordinal() << 24
                | tag.meaning().ordinal() << 16
                | tag.collective().ordinal() << 8
                | tag.dataType().ordinal();
        tasks.add(
                0,
                task.startNs,
                task.handle,
                task.endNs - task.startNs,
                tag.name(),
                codes,
                task.bytes,
                laneGroup,
                tag.label());
        kernels += kind == SliceKind.KERNEL ? 1 : 0;
        collectives += kind == SliceKind.COLLECTIVE ? 1 : 0;
    }

    void addCause(
            long taskStartNs,
            long task,
            LinkKind kind,
            long startNs,
            int lane,
            int context,
            long bytes,
            DataType dataType)
            throws IOException {
        causes.add(0, taskStartNs, task, kind.ordinal(), startNs, lane, context, bytes, dataType.ordinal());
    }

    long kernels() {
        return kernels;
    }

    long collectives() {
        return collectives;
    }

    void write(Path folder, SliceTableWriter rows) throws IOException {
        try (TableWriter<Tasks> table = CaptureTable.TASKS.createIn(folder)) {
            KernelRowMatcher details = new KernelRowMatcher(collector.details.sorted());
            RecordCursor cause = causes.sorted();
            boolean hasCause = cause.next();
            for (RecordCursor task = tasks.sorted(); task.next(); ) {
                setOwnColumns(table, task, rows);
                setSideTableColumns(table, task, details);
                for (; hasCause && cause.compareTo(task, KEY_FIELDS) == 0; hasCause = cause.next()) {
                    setCause(table, cause, task.get(BYTES) == Missing.VALUE);
                }
                table.endRow();
            }
            table.finish();
        }
    }

    @Override
    public void close() throws IOException {
        try (causes) {
            tasks.close();
        }
    }

    private static void setOwnColumns(TableWriter<Tasks> table, RecordCursor task, SliceTableWriter rows) {
        int codes = task.getInt(CODES);
        table.set(Tasks.START_NS, task.get(START))
                .set(Tasks.DURATION_NS, task.get(DURATION))
                .set(Tasks.SLICE, rows.sliceOf(task.get(HANDLE)))
                .set(Tasks.NAME, task.get(NAME))
                .set(Tasks.KIND, codes >>> 24)
                .set(Tasks.MEANING, codes >>> 16 & 0xFF)
                .set(Tasks.COLLECTIVE, codes >>> 8 & 0xFF)
                .set(Tasks.DATA_TYPE, codes & 0xFF)
                .set(Tasks.BYTES, task.get(BYTES))
                .set(Tasks.ISSUE_NS, Missing.VALUE)
                .set(Tasks.ISSUE_LANE, Missing.INDEX)
                .set(Tasks.ISSUE_CONTEXT, 0)
                .set(Tasks.LAUNCH_NS, Missing.VALUE);
    }

    private void setSideTableColumns(TableWriter<Tasks> table, RecordCursor task, KernelRowMatcher details)
            throws IOException {
        long stagedStartNs = task.get(START) - collector.facts().timeBaseNs;
        KernelRowMatcher.Detail detail = details.take(task.getInt(NAME), stagedStartNs);
        CollectiveTimings timings = collector.timings;
        int timing = timings.find(task.getInt(NAME), stagedStartNs);
        int group = timings.group(timing) != Missing.INDEX ? timings.group(timing) : task.getInt(LANE_GROUP);
        group = group != Missing.INDEX ? group : detail.scope();
        if (detail.operatorType() == markerType) {
            table.set(Tasks.MEANING, SliceMeaning.GRADIENT_MARKER.ordinal());
        }
        table.set(
                        Tasks.OPERATOR_TYPE,
                        detail.operatorType() != Missing.INDEX ? detail.operatorType() : typeInName(task.getInt(NAME)))
                .set(Tasks.INPUT_TYPES, detail.inputTypes())
                .set(Tasks.SHAPES, detail.shapes())
                .set(Tasks.STATED_STEP, detail.step())
                .set(Tasks.DETAILS, detail.arguments())
                .set(Tasks.GROUP, group != Missing.INDEX ? group : task.getInt(HINTED_GROUP))
                .set(Tasks.TRANSIT_NS, timings.transitNs(timing))
                .set(Tasks.WAIT_NS, timings.waitNs(timing));
    }

    private int typeInName(int name) {
        return typeOfName.computeIfAbsent(name, (int unseen) -> {
            String type = dialect.operatorTypeIn(collector.strings.text(name));
            return type == null ? Missing.INDEX : collector.strings.intern(type);
        });
    }

    private static void setCause(TableWriter<Tasks> table, RecordCursor cause, boolean lacksPayload) {
        if (cause.getInt(CAUSE_KIND) == LinkKind.LAUNCH.ordinal()) {
            table.set(Tasks.LAUNCH_NS, cause.get(CAUSE_START));
            return;
        }
        table.set(Tasks.ISSUE_NS, cause.get(CAUSE_START))
                .set(Tasks.ISSUE_LANE, cause.get(CAUSE_LANE))
                .set(Tasks.ISSUE_CONTEXT, cause.get(CAUSE_CONTEXT));
        if (lacksPayload && cause.get(CAUSE_BYTES) != Missing.VALUE) {
            table.set(Tasks.BYTES, cause.get(CAUSE_BYTES)).set(Tasks.DATA_TYPE, cause.get(CAUSE_DATA_TYPE));
        }
    }
}
