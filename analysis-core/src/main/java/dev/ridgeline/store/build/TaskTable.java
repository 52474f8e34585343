package dev.ridgeline.store.build;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Joins kernels and collectives to what issued them and to the vendor's side tables, and writes the tasks table. */
final class TaskTable implements Closeable {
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

    private final Staging staging;
    private final RecordSorter tasks;
    private final RecordSorter causes;
    private final int markerType;
    private final Dialect dialect;
    private final Int2IntMap typeOfName = new Int2IntOpenHashMap();
    private long kernels;
    private long collectives;

    TaskTable(Staging staging, Dialect dialect) {
        this.staging = staging;
        this.dialect = dialect;
        markerType = staging.strings.intern(dialect.gradientMarkerType());
        tasks = staging.scratch.sorter(HINTED_GROUP + 1, KEY_FIELDS);
        causes = staging.scratch.sorter(CAUSE_DATA_TYPE + 1, KEY_FIELDS);
    }

    void add(PlacedSlice task, int laneGroup) throws IOException {
        Classification.Tag tag = task.tag;
        int codes = tag.kind().ordinal() << 24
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
        kernels += tag.kind() == SliceKind.KERNEL ? 1 : 0;
        collectives += tag.kind() == SliceKind.COLLECTIVE ? 1 : 0;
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

    void write(Path folder, RowTables rows) throws IOException {
        try (TableWriter<Tasks> table = new TableWriter<>(folder.resolve(Tasks.FILE), Tasks.class)) {
            DetailWindow details = new DetailWindow(staging.details.sorted());
            RecordCursor cause = causes.sorted();
            boolean hasCause = cause.next();
            for (RecordCursor task = tasks.sorted(); task.next(); ) {
                setOwnColumns(table, task, rows);
                setSideTableColumns(table, task, details);
                for (; hasCause && cause.compareTo(task, KEY_FIELDS) == 0; hasCause = cause.next()) {
                    setCause(table, cause, task.get(BYTES) == Unknown.VALUE);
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

    private static void setOwnColumns(TableWriter<Tasks> table, RecordCursor task, RowTables rows) {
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
                .set(Tasks.ISSUE_NS, Unknown.VALUE)
                .set(Tasks.ISSUE_LANE, Unknown.INDEX)
                .set(Tasks.ISSUE_CONTEXT, 0)
                .set(Tasks.LAUNCH_NS, Unknown.VALUE);
    }

    private void setSideTableColumns(TableWriter<Tasks> table, RecordCursor task, DetailWindow details)
            throws IOException {
        long stagedStartNs = task.get(START) - staging.facts().timeBaseNs;
        DetailWindow.Detail detail = details.take(task.getInt(NAME), stagedStartNs);
        CollectiveTimings timings = staging.timings;
        int timing = timings.find(task.getInt(NAME), stagedStartNs);
        int group = timings.group(timing) != Unknown.INDEX ? timings.group(timing) : task.getInt(LANE_GROUP);
        group = group != Unknown.INDEX ? group : detail.scope();
        if (detail.operatorType() == markerType) {
            table.set(Tasks.MEANING, Meaning.GRADIENT_MARKER.ordinal());
        }
        table.set(
                        Tasks.OPERATOR_TYPE,
                        detail.operatorType() != Unknown.INDEX ? detail.operatorType() : typeInName(task.getInt(NAME)))
                .set(Tasks.INPUT_TYPES, detail.inputTypes())
                .set(Tasks.SHAPES, detail.shapes())
                .set(Tasks.STATED_STEP, detail.step())
                .set(Tasks.DETAILS, detail.arguments())
                .set(Tasks.GROUP, group != Unknown.INDEX ? group : task.getInt(HINTED_GROUP))
                .set(Tasks.TRANSIT_NS, timings.transitNs(timing))
                .set(Tasks.WAIT_NS, timings.waitNs(timing));
    }

    private int typeInName(int name) {
        return typeOfName.computeIfAbsent(name, (int unseen) -> {
            String type = dialect.operatorTypeIn(staging.strings.text(name));
            return type == null ? Unknown.INDEX : staging.strings.intern(type);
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
        if (lacksPayload && cause.get(CAUSE_BYTES) != Unknown.VALUE) {
            table.set(Tasks.BYTES, cause.get(CAUSE_BYTES)).set(Tasks.DATA_TYPE, cause.get(CAUSE_DATA_TYPE));
        }
    }
}
