package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.CounterLanes;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.read.io.MemoryRows;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a capture's {@code memory_record.csv} and {@code npu_module_mem.csv}, and after them its {@code operator_memory.csv}. */
public final class MemoryCsv {
    private static final List<String> AMOUNTS = List.of("Allocated", "Reserved", "Active");
    /** With so many decimals, an amount in MB gives its bytes exactly. */
    private static final int DIGITS = 9;

    private static final long ONE = 1_000_000_000;
    /** A table with more unreadable rows than this is no table. */
    private static final int MOST_FAULTS = 1000;

    private interface RowReader {
        /** Returns false if the row lacks a cell that it needs. */
        boolean read();
    }

    /** A column of sizes. torch_npu counts its totals in MB, and msprof in KB. */
    private record Amount(CsvTable table, int column, String unit) {
        static Amount of(CsvTable table, String name) {
            String unit = table.column(name + "(KB)") == CsvTable.ABSENT ? "MB" : "KB";
            return new Amount(table, table.column(name + "(" + unit + ")"), unit);
        }

        int shift() {
            return unit.equals("KB") ? 10 : 20;
        }

        long bytes() {
            long scaled = table.number(column, DIGITS);
            return scaled == Missing.VALUE
                    ? scaled
                    : (Math.floorDiv(scaled, ONE) << shift())
                            + ((Math.floorMod(scaled, ONE) << shift()) + ONE / 2) / ONE;
        }
    }

    private final SourceMetadata facts;
    private final Progress progress;
    private final BatchWriter feed;

    private final MemoryRows rows;

    public MemoryCsv(CaptureSink sink, Progress progress) {
        this.facts = sink.facts();
        this.progress = progress;
        this.feed = new BatchWriter(sink, progress);

        this.rows = new MemoryRows(feed);
    }

    /** Each component also becomes counters of its own. They are never added up. */
    public void readTotals(Path file) throws IOException {
        try (CsvTable table = new CsvTable(file, facts, progress, "Timestamp(us)")) {
            int component = table.requiredColumn("Component");
            int time = table.requiredColumn("Timestamp(us)");
            int deviceColumn = deviceColumnOf(table);
            List<Amount> amounts = AMOUNTS.stream()
                    .map(amount -> Amount.of(table, "Total " + amount))
                    .toList();
            boolean ofModules = amounts.get(0).column == CsvTable.ABSENT;
            CounterLanes counters = new CounterLanes(
                    feed,
                    ofModules ? "Module Memory" : "Memory",
                    AMOUNTS.stream()
                            .map(amount -> " " + amount.toLowerCase(Locale.ROOT) + ": " + amounts.get(1).unit)
                            .toList());
            double bytesPerUnit = 1 << amounts.get(1).shift();
            readRows(file, table, () -> {
                long timeNs = table.timestamp(time, DecimalParser.MICROS);
                String name = table.text(component);
                Integer device = table.index(deviceColumn);
                long[] bytes = {
                    amounts.get(0).bytes(),
                    amounts.get(1).bytes(),
                    amounts.get(2).bytes()
                };
                counters.select(device, name);
                for (int index = 0; index < bytes.length && timeNs != Missing.VALUE; index++) {
                    if (bytes[index] != Missing.VALUE) {
                        counters.addSample(index, timeNs, (double) bytes[index] / bytesPerUnit);
                    }
                }
                return ofModules
                        ? rows.addReservation(name, device, timeNs, bytes[1])
                        : rows.addTotals(name, device, new MemoryRows.Totals(timeNs, bytes[0], bytes[1]));
            });
        }
    }

    public void readBlocks(Path file) throws IOException {
        try (CsvTable table = new CsvTable(file, facts, progress, "Allocation Time(us)")) {
            int name = table.requiredColumn("Name");
            table.requiredColumn("Size(KB)", "Size(MB)");
            Amount size = Amount.of(table, "Size");
            int allocation = table.requiredColumn("Allocation Time(us)");
            int ending = table.requiredColumn("Release Time(us)", "Duration(us)");
            // msprof has only the graph engine's blocks, and gives their durations.
            boolean isMsprofs = table.column("Release Time(us)") == CsvTable.ABSENT;
            int device = deviceColumnOf(table);
            List<Amount> totals = Stream.of(
                            "Allocation Total Allocated",
                            "Allocation Total Reserved",
                            "Release Total Allocated",
                            "Release Total Reserved")
                    .map(total -> Amount.of(table, total))
                    .toList();
            readRows(file, table, () -> {
                long allocatedNs = table.timestamp(allocation, DecimalParser.MICROS);
                long endNs = table.timestamp(ending, DecimalParser.MICROS);
                long releasedNs = !isMsprofs || endNs == Missing.VALUE
                        ? endNs
                        : allocatedNs == Missing.VALUE ? allocatedNs : allocatedNs + endNs;
                return rows.addBlock(
                        table.text(name),
                        isMsprofs || MemoryNames.isGraphEngineBlock(table.text(name)),
                        table.index(device),
                        size.bytes(),
                        new MemoryRows.Totals(
                                allocatedNs,
                                totals.get(0).bytes(),
                                totals.get(1).bytes()),
                        new MemoryRows.Totals(
                                releasedNs, totals.get(2).bytes(), totals.get(3).bytes()));
            });
        }
    }

    /** msprof's {@code npu_mem} table, which also has the whole device. */
    public void readProcess(Path file) throws IOException {
        try (CsvTable table = new CsvTable(file, facts, progress, "timestamp(us)")) {
            int owner = table.requiredColumn("event");
            int time = table.requiredColumn("timestamp(us)");
            table.requiredColumn("memory(KB)");
            Amount size = Amount.of(table, "memory");
            readRows(
                    file,
                    table,
                    () -> MemoryNames.componentOf(table.text(owner)) != MemoryNames.Component.PROCESS
                            || rows.addReservation(
                                    null,
                                    table.index(deviceColumnOf(table)),
                                    table.timestamp(time, DecimalParser.MICROS),
                                    size.bytes()));
        }
    }

    private static int deviceColumnOf(CsvTable table) {
        return table.column("Device Type", "Device", "Device_id");
    }

    private void readRows(Path file, CsvTable table, RowReader reader) throws IOException {
        long skipped = 0;
        int faults = 0;
        Message first = Message.EMPTY;
        boolean isWhole = false;
        try {
            while (table.next()) {
                try {
                    if (!reader.read() && skipped++ == 0) {
                        first = Message.of("read.memory_cell_empty", table.line());
                    }
                } catch (UserException fault) {
                    if (++faults == MOST_FAULTS) {
                        throw fault;
                    }
                    first = skipped++ == 0 ? fault.text() : first;
                }
                feed.endRow();
            }
            isWhole = !table.isCut();
        } finally {
            facts.memoryIsCut |= !isWhole;
            feed.flush();
        }
        table.noteCut();
        if (skipped > 0) {
            facts.note(
                    WarningCode.MEMORY_ROWS_SKIPPED,
                    "read.memory_rows_skipped",
                    file.getFileName(),
                    Message.count(skipped, "row"),
                    first);
        }
    }
}
