package dev.ridgeline.read.sqlite;

import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.MemoryRows;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The allocators' totals and blocks, and what the process and CANN's components have reserved. */
final class AllocatorTables {
    private final ExportContext context;
    private final MemoryRows rows;
    private long skipped;

    AllocatorTables(ExportContext context) {
        this.context = context;
        this.rows = new MemoryRows(context.feed);
    }

    private interface RowReader {
        /** Returns false if the row lacks a cell that it needs. */
        boolean read(@Nullable Integer device, DatabaseRow row) throws SQLException;
    }

    void read() throws SQLException, IOException {
        SourceDatabase database = context.database;
        String time = database.has("MEMORY_RECORD", "timestampNs") ? "timestampNs" : "timestamp";
        scan(
                "MEMORY_RECORD",
                List.of("component", time, "totalAllocated", "totalReserved"),
                (device, row) -> rows.addTotals(context.string(row), device, totalsIn(row)));
        scan(
                "OP_MEMORY",
                List.of(
                        "name",
                        "size",
                        "allocationTime",
                        "allocationTotalAllocated",
                        "allocationTotalReserved",
                        "releaseTime",
                        "releaseTotalAllocated",
                        "releaseTotalReserved",
                        "streamPtr",
                        "allocationTotalActive",
                        "releaseTotalActive"),
                this::addBlock);
        scan(
                "NPU_MEM",
                List.of("type", "timestampNs", "hbm", "ddr"),
                (device, row) -> MemoryNames.componentOf(context.string(row)) != MemoryNames.Component.PROCESS
                        || rows.addReservation(null, device, row.time(), sumOf(row.number(), row.number())));
        Long2ObjectMap<String> modules = database.dictionary("ENUM_MODULE", "name");
        scan("NPU_MODULE_MEM", List.of("moduleId", "timestampNs", "totalReserved"), (device, row) -> {
            long module = row.number();
            return rows.addReservation(
                    modules.containsKey(module) ? modules.get(module) : Long.toString(module),
                    device,
                    row.time(),
                    row.number());
        });
        if (!database.has("OP_MEMORY") && !database.has("MEMORY_RECORD")) {
            readGraphEngineEvents();
        }
    }

    /** msprof's own database has only these. The framework's has them as blocks too. */
    private void readGraphEngineEvents() throws SQLException, IOException {
        scan(
                "NPU_OP_MEM",
                List.of("timestampNs", "totalAllocate", "totalReserve"),
                (device, row) -> rows.addTotals(MemoryNames.GRAPH_ENGINE, device, totalsIn(row)));
    }

    /** The graph engine's blocks have neither a stream nor active totals. */
    private boolean addBlock(@Nullable Integer device, DatabaseRow row) throws SQLException {
        String name = context.string(row);
        long bytes = row.number();
        MemoryRows.Totals allocation = totalsIn(row);
        MemoryRows.Totals release = totalsIn(row);
        boolean ofGraphEngine = Math.max(row.number(), Math.max(row.number(), row.number())) == Missing.VALUE
                && context.database.has("OP_MEMORY", "streamPtr");
        return rows.addBlock(
                name, ofGraphEngine || MemoryNames.isGraphEngineBlock(name), device, bytes, allocation, release);
    }

    private void scan(String table, List<String> columns, RowReader reader) throws SQLException, IOException {
        skipped = 0;
        context.database.scan(table, Lists.concat(List.of("deviceId"), columns), row -> {
            skipped += reader.read(row.index(), row) ? 0 : 1;
            context.feed.endRow();
        });
        if (skipped > 0) {
            context.feed
                    .facts()
                    .note(
                            WarningCode.MEMORY_ROWS_SKIPPED,
                            "read.memory_rows_skipped",
                            table,
                            Message.count(skipped, "row"),
                            Message.of("read.memory_null"));
        }
    }

    private static MemoryRows.Totals totalsIn(DatabaseRow row) throws SQLException {
        return new MemoryRows.Totals(row.time(), row.number(), row.number());
    }

    private static long sumOf(long bytes, long more) {
        return bytes == Missing.VALUE ? more : bytes + Math.max(0, more);
    }
}
