package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.dialect.GraphNames;
import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.Decimals;
import dev.ridgeline.read.io.RowFeed;
import java.io.IOException;
import java.nio.file.Path;

/** Reads msprof's {@code step_trace} CSV: one row for each iteration of a graph. */
public final class StepTraceTable {
    private StepTraceTable() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, progress, "Iteration ID")) {
            RowFeed feed = new RowFeed(sink, progress);
            Iterations iterations = new Iterations(feed, new AscendLanes(feed));
            int device = table.column("Device_id");
            int number = table.requiredColumn("Iteration ID");
            int forward = table.column("FP Start(us)", "FP Start");
            int backward = table.column("BP End(us)", "BP End");
            int end = table.requiredColumn("Iteration End(us)", "Iteration End");
            int length = table.requiredColumn("Iteration Time(us)");
            // The pair of columns repeats under the same two headers, once for each reduction.
            int[] reductions = table.columns("Reduce Start(us)");
            while (table.next()) {
                String label = requireNonNullElse(table.label(number), "");
                long endNs = table.timestamp(end, Decimals.MICROS);
                long lengthNs = table.number(length, Decimals.MICROS);
                long forwardNs = table.timestamp(forward, Decimals.MICROS);
                long startNs = endNs == Unknown.VALUE || lengthNs == Unknown.VALUE ? forwardNs : endNs - lengthNs;
                // The length is rounded, and the iteration must still hold its own forward pass.
                iterations.add(
                        table.index(device),
                        label,
                        forwardNs == Unknown.VALUE ? startNs : Math.min(startNs, forwardNs),
                        forwardNs,
                        table.timestamp(backward, Decimals.MICROS),
                        endNs);
                for (int index = 0; index < reductions.length; index++) {
                    long reduceNs = table.timestamp(reductions[index], Decimals.MICROS);
                    long durationNs = table.number(reductions[index] + 1, Decimals.MICROS);
                    iterations.add(
                            table.index(device),
                            GraphNames.REDUCE,
                            "Reduce_" + label + "_" + index,
                            reduceNs,
                            durationNs == Unknown.VALUE ? durationNs : reduceNs + durationNs);
                }
                feed.endRow();
            }
            feed.flush();
            table.reportCut(sink.facts());
        }
    }
}
