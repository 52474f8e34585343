package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.read.io.Decimals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads {@code analysis.db}, the vendor's summary beside an export. */
public final class AnalysisDatabase {
    private AnalysisDatabase() {}

    /** Adds each collective's transit and wait time. */
    public static void readTimings(Path file, Path scratch, CaptureSink sink) throws IOException {
        SourceDatabase.read(
                file,
                scratch,
                database -> database.scan(
                        "CommAnalyzerTime",
                        List.of("hccl_op_name", "start_timestamp", "group_name", "transit_time", "wait_time"),
                        row -> {
                            String name = row.text();
                            long startNs = row.scaled(Decimals.MICROS);
                            String group = row.text();
                            sink.addCollectiveTiming(
                                    name,
                                    startNs,
                                    group.isEmpty() ? null : group,
                                    row.scaled(Decimals.MILLIS),
                                    row.scaled(Decimals.MILLIS));
                        }));
    }
}
