package dev.ridgeline.read.sqlite;

import dev.ridgeline.read.io.CounterLanes;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sampled counters, and the memory records as counters. */
final class CounterTables {
    private static final double KIB = 1 << 10;
    private static final double MIB = 1 << 20;

    /** One column's series: its name follows the row's prefix, and its values are divided by the unit. */
    private record Series(String column, String name, double unit) {}

    private interface Prefix {
        String of(DatabaseRow row) throws SQLException;
    }

    private final ExportContext context;

    CounterTables(ExportContext context) {
        this.context = context;
    }

    void read() throws SQLException, IOException {
        Long2ObjectMap<String> modules = context.database.dictionary("ENUM_MODULE", "name");
        read("AICORE_FREQ", "AI Core Freq", List.of(), row -> "", new Series("freq", "AI Core Freq: MHz", 1));
        read(
                "NPU_MEM",
                "NPU MEM",
                List.of("type"),
                row -> context.string(row).equals("app") ? "APP" : "Device",
                new Series("ddr", "/DDR: KB", KIB),
                new Series("hbm", "/HBM: KB", KIB));
        read(
                "HBM",
                "HBM",
                List.of("hbmId", "type"),
                row -> "HBM " + row.text() + "/" + context.string(row),
                new Series("bandwidth", ": MB/s", MIB));
        read(
                "LLC",
                "LLC",
                List.of("llcId", "mode"),
                row -> "LLC " + row.text() + " " + context.string(row),
                new Series("throughput", "/Throughput: MB/s", MIB),
                new Series("hitRate", "/Hit Rate: %", 1));
        read(
                "SOC_BANDWIDTH_LEVEL",
                "Stars Soc Info",
                List.of(),
                row -> "",
                new Series("l2BufferBwLevel", "L2 Buffer Bw Level", 1),
                new Series("mataBwLevel", "Mata Bw Level", 1));
        read(
                "ACC_PMU",
                "Acc PMU",
                List.of("accId"),
                row -> "Accelerator " + row.text(),
                new Series("readBwLevel", "/read_bandwidth", 1),
                new Series("writeBwLevel", "/write_bandwidth", 1),
                new Series("readOstLevel", "/read_ost", 1),
                new Series("writeOstLevel", "/write_ost", 1));
        read("QOS", "QoS", List.of("eventName"), context::string, new Series("bandwidth", ": MB/s", MIB));
        read(
                "NPU_MODULE_MEM",
                "Module Memory",
                List.of("moduleId"),
                row -> modules.get(row.number()),
                new Series("totalReserved", " reserved: MB", MIB));
        read(
                "MEMORY_RECORD",
                "Memory",
                List.of("component"),
                context::string,
                new Series("totalAllocated", " allocated: MB", MIB),
                new Series("totalReserved", " reserved: MB", MIB),
                new Series("totalActive", " active: MB", MIB));
    }

    private void read(String table, String process, List<String> prefixColumns, Prefix prefix, Series... series)
            throws SQLException, IOException {
        List<String> columns = new ArrayList<>(
                List.of(context.database.has(table, "timestampNs") ? "timestampNs" : "timestamp", "deviceId"));
        columns.addAll(prefixColumns);
        Arrays.stream(series).map(Series::column).forEach(columns::add);
        CounterLanes lanes = new CounterLanes(
                context.feed, process, Arrays.stream(series).map(Series::name).toList());
        context.database.scan(table, columns, row -> {
            long timeNs = row.time();
            if (context.isTimed(timeNs, timeNs)) {
                lanes.select(row.index(), prefix.of(row));
                for (int index = 0; index < series.length; index++) {
                    double value = row.real();
                    if (Double.isFinite(value)) {
                        lanes.addSample(index, timeNs, value / series[index].unit());
                    }
                }
                context.feed.endRow();
            }
        });
    }
}
