package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the step file of MindSpore's old folder: one row for each step, with three columns for each collective. */
public final class LegacyStepTable {
    /** Its times are ticks of 10 ns. */
    public static final int TICKS = 1;

    private static final String START_SUFFIX = "_start_point";
    private static final Pattern STREAM = Pattern.compile("stream_(\\d+)_.*");

    private record Segment(String name, int start, int end, boolean carriesGradients) {}

    private LegacyStepTable() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, "step_num")) {
            BatchWriter feed = new BatchWriter(sink, progress);
            AscendLanes lanes = new AscendLanes(feed);
            IterationSlices iterations = new IterationSlices(feed, lanes);
            List<Segment> segments = segmentsOf(table, sink.facts());
            int number = table.requiredColumn("step_num");
            int[] points = {
                table.requiredColumn("start_point"),
                table.column("fp_point"),
                table.column("bp_point"),
                table.requiredColumn("end_point")
            };
            while (table.next()) {
                String step = table.label(number);
                // The last row holds means, under a dash or a zero.
                if (step != null && step.matches("[1-9]\\d*")) {
                    iterations.add(
                            null,
                            step,
                            point(table, points[0]),
                            point(table, points[1]),
                            point(table, points[2]),
                            point(table, points[3]));
                    for (Segment segment : segments) {
                        addSegment(
                                feed, lanes, segment, step, point(table, segment.start()), point(table, segment.end()));
                    }
                    feed.endRow();
                }
            }
            feed.flush();
            table.reportCut();
        }
    }

    /** A zero means that the point was not passed in that step. */
    private static long point(CsvTable table, int column) {
        long timeNs = table.timestamp(column, TICKS);
        return timeNs == 0 ? Missing.VALUE : timeNs;
    }

    private static List<Segment> segmentsOf(CsvTable table, SourceMetadata facts) {
        List<String> names = table.headers.stream()
                .filter(header -> header.toLowerCase(Locale.ROOT).endsWith(START_SUFFIX))
                .map(header -> header.substring(0, header.length() - START_SUFFIX.length()))
                .toList();
        boolean pipelined = names.stream().anyMatch(GraphModeNames::isPipelineSegment);
        if (pipelined) {
            facts.note(WarningCode.PIPELINED, "read.pipelined");
        }
        return names.stream()
                .map(name -> new Segment(
                        name,
                        table.requiredColumn(name + START_SUFFIX),
                        table.requiredColumn(name + "_end_point"),
                        !pipelined && GraphModeNames.mayCarryGradients(name)))
                .toList();
    }

    private static void addSegment(
            BatchWriter feed, AscendLanes lanes, Segment segment, String step, long startNs, long endNs)
            throws IOException {
        if (startNs == Missing.VALUE || endNs == Missing.VALUE) {
            return;
        }
        Matcher stream = STREAM.matcher(segment.name());
        MutableSlice slice = feed.slice(
                lanes.collectivesOnStream(stream.matches() ? stream.group(1) : ""),
                startNs,
                endNs,
                segment.name(),
                SliceKind.COLLECTIVE);
        slice.category = feed.string(segment.carriesGradients() ? GraphModeNames.GRADIENT_SEGMENT : null);
        feed.addSlice();
        // It belongs to the step of its row, even if it starts before that step does.
        feed.batch.addDetail(startNs, slice.name, Missing.INDEX, Missing.INDEX, feed.string(step), Missing.VALUE);
    }
}
