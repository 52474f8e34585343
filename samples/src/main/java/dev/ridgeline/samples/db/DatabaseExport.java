package dev.ridgeline.samples.db;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.schedule.HostThread;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.Worker;
import dev.ridgeline.samples.vendor.ProfilerInfo;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** The files of a database export. */
public final class DatabaseExport {
    private static final long FIRST_FRAMEWORK_STRING = 1L << 28;
    private static final long FIRST_MEMORY_STRING = 1L << 29;

    private DatabaseExport() {}

    public static void write(VendorCapture capture, Path output) throws IOException {
        try {
            writeTimeline(
                    capture,
                    output.resolve("ascend_pytorch_profiler_" + capture.worker().rank() + ".db"));
            AnalysisDatabase.write(capture, output.resolve("analysis.db"));
        } catch (SQLException e) {
            throw new IOException("cannot write the databases in %s: %s".formatted(output, e.getMessage()), e);
        }
    }

    static long globalTid(Worker worker, HostThread thread) {
        return (worker.pid() << 32) + worker.tid(thread);
    }

    private static void writeTimeline(VendorCapture capture, Path file) throws IOException, SQLException {
        try (Database database = new Database(file)) {
            Table strings = database.table("STRING_IDS", "id INTEGER PRIMARY KEY, value TEXT");
            CannTables cann = new CannTables(database, new StringIds(strings, 0), capture);
            FrameworkTables framework =
                    new FrameworkTables(database, new StringIds(strings, FIRST_FRAMEWORK_STRING), capture);
            long endNs = 0;
            for (Step step : capture.steps()) {
                cann.add(step);
                framework.add(step);
                endNs = Spans.hull(step.kernelSpans()).endNs();
            }
            if (capture.recording().memory()) {
                MemoryTables.write(database, new StringIds(strings, FIRST_MEMORY_STRING), capture);
            }
            EnumTable.writeAll(database);
            writeContext(database, capture, endNs);
            database.commit();
        }
    }

    private static void writeContext(Database database, VendorCapture capture, long lastKernelEndNs)
            throws SQLException {
        Worker worker = capture.worker();
        database.table("SESSION_TIME_INFO", "startTimeNs INTEGER, endTimeNs INTEGER")
                .add(worker.startNs(), lastKernelEndNs + 1_000_000);
        database.table("NPU_INFO", "id INTEGER, name TEXT").add(worker.device(), "Ascend910B");
        database.table("HOST_INFO", "hostUid TEXT, hostName TEXT")
                .add(Integer.toUnsignedString(worker.host().hashCode()), worker.host());
        database.table("RANK_DEVICE_MAP", "rankId INTEGER, deviceId INTEGER").add(worker.rank(), worker.device());
        Table metadata = database.table("META_DATA", "name TEXT, value TEXT");
        metadata.add("SCHEMA_VERSION", "1.0.0");
        metadata.add("SCHEMA_VERSION_MAJOR", "1");
        metadata.add("SCHEMA_VERSION_MINOR", "0");
        metadata.add("SCHEMA_VERSION_MICRO", "0");
        for (Map.Entry<String, JsonNode> entry : ProfilerInfo.metadata(capture).properties()) {
            metadata.add(entry.getKey(), entry.getValue().toString());
        }
    }
}
