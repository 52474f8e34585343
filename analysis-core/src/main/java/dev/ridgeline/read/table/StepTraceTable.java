package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;

/** Reads msprof's {@code step_trace} CSV: one row for each iteration of a graph. */
public final class StepTraceTable {
    private StepTraceTable() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, "Iteration ID")) {
            BatchWriter feed = new BatchWriter(sink, progress);
            IterationSlices iterations = new IterationSlices(feed, new AscendLanes(feed));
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
                long endNs = table.timestamp(end, DecimalParser.MICROS);
                long lengthNs = table.number(length, DecimalParser.MICROS);
                long forwardNs = table.timestamp(forward, DecimalParser.MICROS);
                long startNs = endNs == Missing.VALUE || lengthNs == Missing.VALUE ? forwardNs : endNs - lengthNs;
                // The length is rounded, and the iteration must still hold its own forward pass.
                iterations.add(
                        table.index(device),
                        label,
                        forwardNs == Missing.VALUE ? startNs : Math.min(startNs, forwardNs),
                        forwardNs,
                        table.timestamp(backward, DecimalParser.MICROS),
                        endNs);
                for (int index = 0; index < reductions.length; index++) {
                    long reduceNs = table.timestamp(reductions[index], DecimalParser.MICROS);
                    long durationNs = table.number(reductions[index] + 1, DecimalParser.MICROS);
                    iterations.add(
                            table.index(device),
                            GraphModeNames.REDUCE,
                            "Reduce_" + label + "_" + index,
                            reduceNs,
                            durationNs == Missing.VALUE ? durationNs : reduceNs + durationNs);
                }
                feed.endRow();
            }
            feed.flush();
            table.reportCut();
        }
    }
}
