package dev.ridgeline.read.table;

import dev.ridgeline.dialect.GraphNames;
import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SliceDraft;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.RowFeed;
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
        try (CsvTable table = new CsvTable(file, progress, "step_num")) {
            RowFeed feed = new RowFeed(sink, progress);
            AscendLanes lanes = new AscendLanes(feed);
            Iterations iterations = new Iterations(feed, lanes);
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
            table.reportCut(sink.facts());
        }
    }

    /** A zero means that the point was not passed in that step. */
    private static long point(CsvTable table, int column) {
        long timeNs = table.timestamp(column, TICKS);
        return timeNs == 0 ? Unknown.VALUE : timeNs;
    }

    private static List<Segment> segmentsOf(CsvTable table, SourceFacts facts) {
        List<String> names = table.headers().stream()
                .filter(header -> header.toLowerCase(Locale.ROOT).endsWith(START_SUFFIX))
                .map(header -> header.substring(0, header.length() - START_SUFFIX.length()))
                .toList();
        boolean pipelined = names.stream().anyMatch(GraphNames::isPipelineSegment);
        if (pipelined) {
            facts.notes.add(Note.of(
                    "pipelined",
                    "The job sends and receives between pipeline stages, so its all-reduces cannot be told "
                            + "apart by purpose, and none counts as gradient communication."));
        }
        return names.stream()
                .map(name -> new Segment(
                        name,
                        table.requiredColumn(name + START_SUFFIX),
                        table.requiredColumn(name + "_end_point"),
                        !pipelined && GraphNames.mayCarryGradients(name)))
                .toList();
    }

    private static void addSegment(
            RowFeed feed, AscendLanes lanes, Segment segment, String step, long startNs, long endNs)
            throws IOException {
        if (startNs == Unknown.VALUE || endNs == Unknown.VALUE) {
            return;
        }
        Matcher stream = STREAM.matcher(segment.name());
        SliceDraft slice = feed.slice(
                lanes.collectivesOnStream(stream.matches() ? stream.group(1) : ""),
                startNs,
                endNs,
                segment.name(),
                SliceKind.COLLECTIVE);
        slice.category = feed.string(segment.carriesGradients() ? GraphNames.GRADIENT_SEGMENT : null);
        feed.addSlice();
        // It belongs to the step of its row, even if it starts before that step does.
        feed.batch().addDetail(startNs, slice.name, Unknown.INDEX, Unknown.INDEX, feed.string(step), Unknown.VALUE);
    }
}
