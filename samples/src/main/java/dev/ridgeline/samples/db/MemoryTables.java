package dev.ridgeline.samples.db;

import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.Allocations;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.sql.SQLException;
import java.util.List;

/** The allocator's totals and blocks. */
final class MemoryTables {
    private MemoryTables() {}

    static void write(Database database, StringIds strings, VendorCapture capture) throws SQLException {
        Table records = database.table(
                "MEMORY_RECORD",
                "component INTEGER, timestamp INTEGER, totalAllocated INTEGER, totalReserved INTEGER, "
                        + "totalActive INTEGER, streamPtr INTEGER, deviceId INTEGER");
        Table blocks = database.table(
                "OP_MEMORY",
                "name INTEGER, size INTEGER, allocationTime INTEGER, releaseTime INTEGER, allocationTotalAllocated INTEGER, "
                        + "allocationTotalReserved INTEGER, releaseTotalAllocated INTEGER, releaseTotalReserved INTEGER, streamPtr INTEGER, deviceId INTEGER");
        int device = capture.worker().device();
        for (Step step : capture.steps()) {
            Allocations all = Allocations.of(step);
            long reserved = all.reservedBytes();
            for (Allocations.Totals totals : all.totals()) {
                for (String component : List.of("PTA", "PTA+GE")) {
                    records.add(
                            strings.of(component),
                            totals.timeNs(),
                            totals.allocatedBytes(),
                            reserved,
                            totals.allocatedBytes(),
                            Allocations.STREAM,
                            device);
                }
            }
            for (Allocations.Block block : all.blocks()) {
                blocks.add(
                        strings.of(block.name()),
                        block.bytes(),
                        block.allocatedNs(),
                        block.releasedNs(),
                        all.allocatedAt(block.allocatedNs()),
                        reserved,
                        all.allocatedAt(block.releasedNs()),
                        reserved,
                        Allocations.STREAM,
                        device);
            }
        }
    }
}
