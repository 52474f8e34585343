package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads {@code memory_record.csv} and {@code npu_module_mem.csv} as counters. Components are never added up. */
public final class MemoryTable {
    private static final List<String> AMOUNTS = List.of("Allocated", "Reserved", "Active");

    /** Amounts are read exactly, in millionths of their unit. */
    private static final int DIGITS = 6;

    private MemoryTable() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, "Timestamp(us)")) {
            BatchWriter feed = new BatchWriter(sink, progress);
            AscendLanes lanes = new AscendLanes(feed);
            int component = table.requiredColumn("Component");
            int time = table.requiredColumn("Timestamp(us)");
            int device = table.column("Device Type", "Device", "Device_id");
            // msprof counts in kilobytes.
            String unit = table.column("Total Reserved(KB)") == CsvTable.ABSENT ? "MB" : "KB";
            int[] amounts = AMOUNTS.stream()
                    .mapToInt(amount -> table.column("Total %s(%s)".formatted(amount, unit)))
                    .toArray();
            String process = amounts[0] == CsvTable.ABSENT ? "Module Memory" : "Memory";
            while (table.next()) {
                long timeNs = table.timestamp(time, DecimalParser.MICROS);
                for (int index = 0; index < amounts.length && timeNs != Missing.VALUE; index++) {
                    long amount = table.number(amounts[index], DIGITS);
                    if (amount != Missing.VALUE) {
                        String series =
                                table.text(component) + " " + AMOUNTS.get(index).toLowerCase(Locale.ROOT) + ": " + unit;
                        feed.batch.addSample(
                                feed.batch.lane(lanes.counter(process, table.index(device), series)),
                                timeNs,
                                (double) amount / 1e6);
                    }
                }
                feed.endRow();
            }
            feed.flush();
            table.noteCut();
        }
    }
}
