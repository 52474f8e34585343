package dev.ridgeline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.NameQuery;
import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.SearchMatches;
import dev.ridgeline.timeline.SliceRow;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Times the window's queries, without a window, on a short and a long trace with the same rows. */
final class TimelineQueryBenchmark {
    private static final int WIDTH = 1920;
    private static final int HEIGHT = 1080;
    private static final int ROW_HEIGHT = 18;
    private static final int WARM_UP_FRAMES = 300;
    private static final int FRAMES = 3_000;
    private static final double SHORTEST_VIEW_NS = 1_000;

    private final ProcessRunner processes;
    private final TimelineRaster raster = new TimelineRaster(WIDTH, HEIGHT);
    private final SplittableRandom random = new SplittableRandom(2);

    /** A capture that is on show. */
    private record Open(CaptureTimeline timeline, TimeSpan whole, List<SliceRow> rows) {}

    TimelineQueryBenchmark(ProcessRunner processes) {
        this.processes = processes;
    }

    void measure(Path shortTrace, Path longTrace) throws IOException {
        processes.emptyWorkspace();
        Open small = open(shortTrace);
        Open large = open(longTrace);
        ResultPrinter.heading(
                "Queries on %d synthetic slices in %d rows, against %d",
                large.timeline.sliceCount, large.rows.size(), small.timeline.sliceCount);
        measureFrames(small, large);
        List<RangeTotals.Lanes> everything = List.of(new RangeTotals.Lanes(large.timeline, 0, large.timeline.lanes));
        judgeFirstRun(
                "name search",
                () -> SearchMatches.find(large.timeline, NameQuery.containing("op12"), Progress.NONE).count);
        judgeFirstRun(
                "totals of the whole trace",
                () -> RangeTotals.of(everything, large.whole, Progress.NONE).count());
    }

    private Open open(Path trace) throws IOException {
        String id = SmallJsonFiles.parse(
                        processes.ridgeline("import", trace).output().getBytes(UTF_8))
                .at("/rows/0/capture")
                .asText();
        StoredCapture capture =
                StoredCapture.at(processes.workspace.resolve("captures").resolve(id));
        // Otherwise the kernel would still be writing the import out, on one of the cores.
        for (String table : capture.manifest().files().keySet()) {
            try (FileChannel file = FileChannel.open(capture.folder().resolve(table))) {
                file.force(false);
            }
        }
        CaptureTimeline timeline = new CaptureTimeline(capture);
        return new Open(
                timeline,
                requireNonNull(capture.manifest().dense()),
                timeline.lanes.stream().flatMap(lane -> lane.rows().stream()).toList());
    }

    /** The warm-up draws only the short trace, so the long one's pages are first touched while it is timed. */
    private void measureFrames(Open small, Open large) {
        for (int frame = 0; frame < WARM_UP_FRAMES; frame++) {
            drawRandomView(small);
        }
        double[] smallMs = new double[FRAMES];
        double[] largeMs = new double[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            smallMs[frame] = drawRandomView(small);
            largeMs[frame] = drawRandomView(large);
        }
        Arrays.sort(smallMs);
        Arrays.sort(largeMs);
        int p99 = FRAMES * 99 / 100;
        ResultPrinter.show("frame, median", largeMs[FRAMES / 2], "ms");
        ResultPrinter.showWithLimit("frame, 99th percentile", largeMs[p99], "ms", 16);
        ResultPrinter.showWithLimit("99th percentile, long / short", largeMs[p99] / smallMs[p99], "", 2);
    }

    /** Every zoom from a microsecond to the whole trace is as likely, and every place. Returns milliseconds. */
    private double drawRandomView(Open open) {
        long wholeNs = open.whole.durationNs();
        long durationNs =
                (long) (SHORTEST_VIEW_NS * Math.pow((double) wholeNs / SHORTEST_VIEW_NS, random.nextDouble()));
        long fromNs = open.whole.startNs() + random.nextLong(wholeNs - durationNs + 1);
        long beganNs = System.nanoTime();
        RowSampler sampler = new RowSampler(new Viewport(fromNs, durationNs, WIDTH));
        IntStream.range(0, Math.min(open.rows.size(), HEIGHT / ROW_HEIGHT))
                .parallel()
                .forEach(row -> raster.drawRow(
                        open.rows.get(row),
                        sampler,
                        row * ROW_HEIGHT,
                        (row + 1) * ROW_HEIGHT,
                        -1,
                        (slice, name) -> 0xFF000000 | (name * 0x9E3779)));
        return (double) (System.nanoTime() - beganNs) / 1e6;
    }

    /** The first run is what a user meets: nothing of the query is compiled yet. */
    private static void judgeFirstRun(String what, LongSupplier query) {
        for (int run = 0; run < 2; run++) {
            long beganNs = System.nanoTime();
            long found = query.getAsLong();
            ResultPrinter.showWithLimit(
                    "%s, %s (%d)".formatted(what, run == 0 ? "first" : "again", found),
                    (double) (System.nanoTime() - beganNs) / 1e6,
                    "ms",
                    500);
        }
    }
}
