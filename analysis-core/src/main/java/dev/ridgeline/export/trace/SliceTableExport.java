package dev.ridgeline.export.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.LaneSliceIterator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes a time range as a flat table with one row for each slice, lane by lane. */
final class SliceTableExport {
    /** A slice and its parent are numbered within their capture. */
    enum Columns implements ColumnSpec {
        CAPTURE(Type.TEXT),
        RANK(Type.INDEX),
        DEVICE(Type.INDEX),
        PROCESS(Type.TEXT),
        LANE(Type.TEXT),
        NAME(Type.TEXT),
        KIND(Type.TEXT),
        START_NS(Type.INT64),
        DURATION_NS(Type.INT64),
        SELF_NS(Type.INT64),
        SLICE(Type.INDEX),
        PARENT(Type.INDEX),
        ARGUMENTS(Type.TEXT);

        private final Type type;

        Columns(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }
    }

    private interface Sink {
        /** A value for each column: text, a number or null. */
        void add(List<@Nullable Object> row) throws IOException;
    }

    /** Call stacks make rows long, and a batch must stay far below 2 GB. */
    private static final int BATCH_ROWS = 1 << 12;

    private static final JsonFactory JSON = new JsonFactory();

    private SliceTableExport() {}

    static long writeCsv(TraceExport range, Writer out, Progress progress) throws IOException {
        JsonAndCsvWriter.writeLine(
                Arrays.stream(Columns.values()).map(Columns::columnName).toList(), ",", out);
        return visit(range, row -> JsonAndCsvWriter.writeLine(row, ",", out), progress);
    }

    static long writeArrow(TraceExport range, Path file, Progress progress) throws IOException {
        Columns[] columns = Columns.values();
        try (TableWriter<Columns> table = new TableWriter<>(file, Columns.class, BATCH_ROWS)) {
            long slices = visit(
                    range,
                    row -> {
                        for (Columns column : columns) {
                            Object value = row.get(column.ordinal());
                            if (value instanceof String text) {
                                table.set(column, text.getBytes(UTF_8));
                            } else {
                                table.set(column, value == null ? Missing.INDEX : ((Number) value).longValue());
                            }
                        }
                        table.endRow();
                    },
                    progress);
            table.finish();
            return slices;
        }
    }

    private static long visit(TraceExport range, Sink sink, Progress progress) throws IOException {
        long slices = 0;
        for (StoredRun.Member member : range.members()) {
            TraceExport.CaptureRange part = range.open(member);
            for (Lane lane : part.timeline().lanes) {
                LaneSliceIterator walk = new LaneSliceIterator(lane, part.span());
                for (int slice = walk.next(); slice != Missing.INDEX; slice = walk.next(), slices++) {
                    progress.advance(0);
                    sink.add(rowOf(part, lane, slice));
                }
            }
        }
        return slices;
    }

    private static List<@Nullable Object> rowOf(TraceExport.CaptureRange part, Lane lane, int slice)
            throws IOException {
        CaptureTimeline timeline = part.timeline();
        StringWriter arguments = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(arguments)) {
            part.lookup().writeArguments(slice, json);
        }
        TimeSpan span = timeline.spanOf(slice);
        int parent = timeline.parentOf(slice);
        return Arrays.asList(
                part.member().id(),
                part.member().rank(),
                part.member().device(),
                lane.process(),
                lane.name(),
                timeline.nameOf(slice),
                timeline.kindOf(slice).name().toLowerCase(Locale.ROOT),
                span.startNs() + part.shiftNs(),
                span.durationNs(),
                timeline.selfNsOf(slice),
                slice,
                parent == Missing.INDEX ? null : parent,
                arguments.toString());
    }
}
