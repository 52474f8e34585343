package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads {@code kernel_details.csv}, {@code op_summary} or {@code task_time}: one row for each kernel and each communication op. */
public final class KernelTable {
    private static final String[] START = {"Start Time(us)", "Task Start Time(us)", "Task Start Time", "task_start(us)"
    };

    /** Repeats are sought among as many rows as a spreadsheet holds. */
    private static final int MOST_REMEMBERED_ROWS = 1 << 20;

    private final CsvTable table;
    private final BatchWriter feed;
    private final int name;
    private final int start;
    private final int duration;
    private final int type;
    private final int shapes;
    private final int step;
    private final int inputTypes;
    private final LongSet seenRows = new LongOpenHashSet();
    private long repeatedRows;

    private KernelTable(CsvTable table, BatchWriter feed) {
        this.table = table;
        this.feed = feed;
        name = table.requiredColumn("Name", "Op Name", "kernel_name");
        start = table.requiredColumn(START);
        duration = table.requiredColumn("Duration(us)", "Task Duration(us)", "task_time(us)");
        type = table.column("Type", "OP Type");
        shapes = table.column("Input Shapes");
        step = table.column("Step Id");
        inputTypes = table.column("Input Data Types");
    }

    /** Adds each row's operator type, shapes and metrics to the timeline's task of that name and start. */
    public static void readAsDetails(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, START)) {
            BatchWriter feed = new BatchWriter(sink, progress);
            KernelTable kernels = new KernelTable(table, feed);
            while (table.next()) {
                long startNs = table.timestamp(kernels.start, DecimalParser.MICROS);
                if (startNs != Missing.VALUE) {
                    kernels.addDetail(startNs);
                }
                feed.endRow();
            }
            feed.flush();
            table.noteCut();
        }
    }

    /** For a capture without a timeline: each row becomes a kernel or a collective. */
    public static void readAsTasks(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, START)) {
            BatchWriter feed = new BatchWriter(sink, progress);
            AscendLanes lanes = new AscendLanes(feed);
            KernelTable kernels = new KernelTable(table, feed);
            long skipped = 0;
            while (table.next()) {
                skipped += kernels.addTask(lanes) ? 0 : 1;
                feed.endRow();
            }
            feed.flush();
            table.reportCut();
            table.noteRepeatedRows(kernels.repeatedRows);
            if (skipped > 0) {
                sink.facts()
                        .note(
                                WarningCode.EVENTS_SKIPPED,
                                "read.rows_without_start",
                                file.getFileName(),
                                Message.count(skipped, "row"));
            }
        }
    }

    private boolean addTask(AscendLanes lanes) throws IOException {
        long startNs = table.timestamp(start, DecimalParser.MICROS);
        long durationNs = table.number(duration, DecimalParser.MICROS);
        if (startNs == Missing.VALUE || durationNs == Missing.VALUE) {
            return false;
        }
        long cells = IntStream.range(0, table.width())
                .mapToLong(column -> table.text(column).hashCode())
                .reduce(startNs, (hash, cell) -> HashCommon.mix(hash) + cell);
        if (seenRows.size() < MOST_REMEMBERED_ROWS ? !seenRows.add(cells) : seenRows.contains(cells)) {
            repeatedRows++;
            return true;
        }
        String taskName = table.text(name);
        Integer device = table.index(table.column("Device_id"));
        String taskType = table.text(table.column("kernel_type"));
        if (taskName.isEmpty() && !taskType.isEmpty()) {
            // A task_time table also has the runtime's own tasks, which have no name.
            feed.slice(
                    streamOf(lanes, device),
                    startNs,
                    startNs + durationNs,
                    taskType,
                    AscendNames.kindOfTask(taskType, taskType) == SliceKind.COPY ? SliceKind.COPY : SliceKind.CONTROL);
        } else if (AscendNames.carriesCommunication(taskName)) {
            feed.slice(streamOf(lanes, device), startNs, startNs + durationNs, taskName, SliceKind.SUB_TASK);
        } else if (AscendNames.isCommunicationCore(
                        table.text(table.column("Accelerator Core", "Task Type", "kernel_type")))
                || taskName.startsWith("hcom_")) {
            feed.slice(lanes.collectives(device, ""), startNs, startNs + durationNs, taskName, SliceKind.COLLECTIVE);
        } else {
            feed.slice(streamOf(lanes, device), startNs, startNs + durationNs, taskName, SliceKind.KERNEL);
        }
        feed.addSlice();
        addDetail(startNs);
        return true;
    }

    private LaneKey streamOf(AscendLanes lanes, @Nullable Integer device) {
        Integer stream = table.index(table.column("Stream ID"));
        return lanes.stream(device, stream == null ? Missing.VALUE : stream);
    }

    private void addDetail(long startNs) throws IOException {
        for (int column = 0; column < table.headers.size(); column++) {
            if (column != name && column != start && column != duration) {
                feed.arguments.put(table.headers.get(column), unquoted(column));
            }
        }
        EventBatch batch = feed.batch;
        batch.addDetail(
                startNs,
                batch.strings.intern(table.text(name)),
                feed.string(table.text(type)),
                feed.string(unquoted(shapes)),
                feed.string(table.label(step)),
                feed.arguments.addTo(batch));
        feed.setInputTypes(unquoted(inputTypes));
        if (GraphModeNames.isGradientMarker(table.text(name), table.text(type))) {
            String model = table.label(table.column("Model Name"));
            batch.setScope(feed.string(model != null ? model : table.label(table.column("Model ID"))));
        }
    }

    /** Shapes are quoted twice. */
    private String unquoted(int column) {
        String cell = table.text(column);
        return cell.length() > 1 && cell.charAt(0) == '"' && cell.charAt(cell.length() - 1) == '"'
                ? cell.substring(1, cell.length() - 1)
                : cell;
    }
}
