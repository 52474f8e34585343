package dev.ridgeline.read.table;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads {@code step_trace_time.csv}, for a capture that has no timeline to compute it from. */
public final class VendorStepTable {
    private static final List<String> TIMES = List.of(
            "Computing", "Communication", "Communication(Not Overlapped)", "Overlapped", "Free", "Stage", "Bubble");

    private VendorStepTable() {}

    public static void read(Path file, SourceMetadata facts) throws IOException {
        try (CsvTable table = new CsvTable(file, facts, Progress.NONE, "Computing")) {
            int[] columns = TIMES.stream().mapToInt(table::requiredColumn).toArray();
            List<VendorStep> steps = new ArrayList<>();
            while (table.next()) {
                long[] times = Arrays.stream(columns)
                        .mapToLong(column -> time(table, column))
                        .toArray();
                String label = table.label(table.column("Step"));
                // A row of sums without a label would become a step of its own.
                if (label == null && !steps.isEmpty() && steps.get(0).step() != null) {
                    table.noteSummaryRow();
                    continue;
                }
                steps.add(new VendorStep(
                        label,
                        table.index(table.column("Device_id")),
                        times[0],
                        times[1],
                        times[2],
                        times[3],
                        times[4],
                        times[5],
                        times[6],
                        Missing.toNull(table.number(table.column("Preparing"), DecimalParser.MICROS))));
            }
            List<VendorStep> distinct = steps.stream().distinct().toList();
            table.noteRepeatedRows(steps.size() - distinct.size());
            facts.vendorSteps.addAll(distinct);
            table.reportCut();
        }
    }

    private static long time(CsvTable table, int column) {
        long timeNs = table.number(column, DecimalParser.MICROS);
        if (timeNs == Missing.VALUE) {
            throw table.fault(column, "read.cell.not_a_time");
        }
        return timeNs;
    }
}
