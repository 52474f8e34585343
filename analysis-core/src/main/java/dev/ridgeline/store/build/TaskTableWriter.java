package dev.ridgeline.store.build;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.store.tables.Transports;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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

    /** A profiler that fails to time a task writes 0 for its start, its end or both. Clocks never differ by this much. */
    private static final long IMPOSSIBLE_NS = Duration.ofHours(24).toNanos();

    private static final long EARLIEST_BEFORE_CAUSE_NS = Duration.ofMinutes(1).toNanos();

    /** The vendor adds up the sub-tasks of several planes, so only far more than the duration contradicts it. */
    private static final long TIMING_SLACK_NS = 50_000;

    private final EventCollector collector;
    private final RecordSorter tasks;
    private final RecordSorter causes;
    private final int markerType;
    private final Dialect dialect;
    private final Int2IntMap typeOfName = new Int2IntOpenHashMap();
    private long kernels;
    private long collectives;
    private long untimed;
    private long contradicted;
    private final List<Note> notes = new ArrayList<>();

    TaskTableWriter(EventCollector collector, Dialect dialect) {
        this.collector = collector;
        this.dialect = dialect;
        markerType = collector.strings.intern(dialect.gradientMarkerType());
        tasks = collector.spillSpace.sorter(HINTED_GROUP + 1, KEY_FIELDS);
        causes = collector.spillSpace.sorter(KEY_FIELDS + TaskCause.FIELDS, KEY_FIELDS);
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
    }

    void addCause(long taskStartNs, long task, TaskCause cause) throws IOException {
        int at = causes.append();
        long[] fields = causes.fields();
        fields[at] = 0;
        fields[at + START] = taskStartNs;
        fields[at + HANDLE] = task;
        cause.write(fields, at + KEY_FIELDS);
    }

    List<Note> notes() {
        return notes;
    }

    long kernels() {
        return kernels;
    }

    long collectives() {
        return collectives;
    }

    void write(Path folder, SliceTableWriter rows) throws IOException {
        try (TableWriter<Tasks> table = CaptureTable.TASKS.createIn(folder);
                TableWriter<Transports> transports =
                        collector.timings.isEmpty() ? null : CaptureTable.TRANSPORTS.createIn(folder)) {
            KernelRowMatcher details = new KernelRowMatcher(collector.details.sorted());
            RecordCursor cause = causes.sorted();
            boolean hasCause = cause.next();
            List<TaskCause> own = new ArrayList<>();
            for (RecordCursor task = tasks.sorted(); task.next(); own.clear()) {
                for (; hasCause && cause.compareTo(task, KEY_FIELDS) == 0; hasCause = cause.next()) {
                    own.add(TaskCause.read(cause, KEY_FIELDS));
                }
                if (isTimed(task, own)) {
                    setOwnColumns(table, task, rows);
                    setKind(table, task, own);
                    int timing = setSideTableColumns(table, task, details);
                    if (transports != null) {
                        collector.timings.writeTransports(timing, rows.sliceOf(task.get(HANDLE)), transports);
                    }
                    setCauses(table, own, task.get(BYTES) == Missing.VALUE);
                    table.endRow();
                } else {
                    untimed++;
                }
            }
            table.finish();
            if (transports != null) {
                transports.finish();
            }
            addNotes(details);
        }
    }

    private boolean isTimed(RecordCursor task, List<TaskCause> own) {
        long startNs = task.get(START);
        for (TaskCause cause : own) {
            if (cause.startNs() != Missing.VALUE
                    && cause.startNs() - startNs > EARLIEST_BEFORE_CAUSE_NS
                    && startNs <= collector.facts().timeBaseNs) {
                return false;
            }
        }
        return task.get(DURATION) < IMPOSSIBLE_NS && (task.get(DURATION) > 0 || startNs > collector.facts().timeBaseNs);
    }

    /** What a kernel's name leaves open, the call of a collective around its launch tells. */
    private void setKind(TableWriter<Tasks> table, RecordCursor task, List<TaskCause> own) {
        SliceKind kind = SliceKind.of(task.getInt(CODES) >>> 24);
        CollectiveKind collective = CollectiveKind.of(task.getInt(CODES) >>> 8 & 0xFF);
        for (TaskCause cause : own) {
            boolean stated = cause.collective() != CollectiveKind.NONE && cause.collective() != CollectiveKind.UNKNOWN;
            if (stated
                    && (collective == CollectiveKind.UNKNOWN
                            || collective.isCarrierOf(cause.collective())
                            || (kind == SliceKind.KERNEL
                                    && dialect.mayCommunicate(collector.strings.text(task.getInt(NAME)))))) {
                kind = SliceKind.COLLECTIVE;
                collective = cause.collective();
            }
        }
        kernels += kind == SliceKind.KERNEL ? 1 : 0;
        collectives += kind == SliceKind.COLLECTIVE ? 1 : 0;
        table.set(Tasks.KIND, kind.ordinal()).set(Tasks.COLLECTIVE, collective.ordinal());
    }

    private void addNotes(KernelRowMatcher details) {
        SourceMetadata facts = collector.facts();
        if (untimed > 0) {
            notes.add(Note.of(WarningCode.EVENTS_SKIPPED, "store.untimed", Message.count(untimed, "task")));
        }
        if (contradicted > 0 && facts.timingsFile != null) {
            notes.add(Note.of(
                    WarningCode.FILES_DISAGREE,
                    "store.timings_disagree",
                    facts.timingsFile.getFileName(),
                    Message.count(contradicted, "task")));
        }
        if (facts.kernelTable != null && kernels > 0) {
            details.disagreement(facts.kernelTable).ifPresent(notes::add);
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
                .set(Tasks.MEANING, codes >>> 16 & 0xFF)
                .set(Tasks.DATA_TYPE, codes & 0xFF)
                .set(Tasks.BYTES, task.get(BYTES))
                .set(Tasks.ISSUE_NS, Missing.VALUE)
                .set(Tasks.ISSUE_LANE, Missing.INDEX)
                .set(Tasks.ISSUE_CONTEXT, 0)
                .set(Tasks.LAUNCH_NS, Missing.VALUE)
                .set(Tasks.LAUNCH_END_NS, Missing.VALUE);
    }

    /** Returns its entry among the timings. */
    private int setSideTableColumns(TableWriter<Tasks> table, RecordCursor task, KernelRowMatcher details)
            throws IOException {
        long stagedStartNs = task.get(START) - collector.facts().timeBaseNs;
        KernelRowMatcher.Detail detail = details.take(task.getInt(NAME), stagedStartNs);
        CollectiveTimings timings = collector.timings;
        int timing = timings.find(task.getInt(NAME), stagedStartNs);
        int group = timings.group(timing) != Missing.INDEX ? timings.group(timing) : task.getInt(LANE_GROUP);
        group = group != Missing.INDEX ? group : detail.scope();
        long statedNs = Math.max(0, timings.transitNs(timing)) + Math.max(0, timings.waitNs(timing));
        if (statedNs > 2 * task.get(DURATION) + TIMING_SLACK_NS) {
            contradicted++;
            timing = CollectiveTimings.NONE;
        }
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
                .set(Tasks.WAIT_NS, timings.waitNs(timing))
                .set(Tasks.WIRE_BYTES, timings.wireBytes(timing));
        return timing;
    }

    private int typeInName(int name) {
        return typeOfName.computeIfAbsent(name, (int unseen) -> {
            String type = dialect.operatorTypeIn(collector.strings.text(name));
            return type == null ? Missing.INDEX : collector.strings.intern(type);
        });
    }

    private static void setCauses(TableWriter<Tasks> table, List<TaskCause> own, boolean lacksPayload) {
        for (TaskCause cause : own) {
            if (cause.callEndNs() != Missing.VALUE) {
                table.set(Tasks.LAUNCH_END_NS, cause.callEndNs());
            }
            if (cause.kind() == LinkKind.LAUNCH) {
                table.set(Tasks.LAUNCH_NS, cause.startNs());
            } else if (cause.startNs() != Missing.VALUE || own.stream().allMatch(TaskCause.BEFORE_RECORDING::equals)) {
                table.set(Tasks.ISSUE_NS, cause.startNs())
                        .set(Tasks.ISSUE_LANE, cause.lane())
                        .set(Tasks.ISSUE_CONTEXT, cause.context());
            }
            if (lacksPayload && cause.bytes() != Missing.VALUE) {
                table.set(Tasks.BYTES, cause.bytes())
                        .set(Tasks.DATA_TYPE, cause.dataType().ordinal());
            }
        }
    }
}
