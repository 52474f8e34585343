package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
                            long startNs = row.scaled(DecimalParser.MICROS);
                            String group = row.text();
                            sink.addCollectiveTiming(
                                    name,
                                    startNs,
                                    group.isEmpty() ? null : group,
                                    row.scaled(DecimalParser.MILLIS),
                                    row.scaled(DecimalParser.MILLIS));
                        }));
    }

    public static void readLinks(Path file, Path scratch, SourceMetadata facts) throws IOException {
        List<String> columns = List.of(
                "hccl_op_name", "group_name", "src_rank", "dst_rank", "transport_type", "transit_size", "transit_time");
        SourceDatabase.read(
                file,
                scratch,
                database -> database.scan("CommAnalyzerMatrix", columns, row -> {
                    String entry = row.text();
                    String group = row.text();
                    Integer from = row.index();
                    Integer to = row.index();
                    if (from != null && to != null && LinkTraffic.counts(entry)) {
                        new LinkTraffic(
                                        group,
                                        from,
                                        to,
                                        row.text(),
                                        row.scaled(DecimalParser.MEGA),
                                        row.scaled(DecimalParser.MILLIS))
                                .addTo(facts.links);
                    }
                }));
    }

    /** Adds the vendor's step table, if it is there whole. */
    public static void readSteps(Path file, Path scratch, SourceMetadata facts) throws IOException {
        List<String> columns = List.of(
                "step",
                "deviceId",
                "computing",
                "communication",
                "communication_not_overlapped",
                "overlapped",
                "free",
                "stage",
                "bubble",
                "preparing");
        List<VendorStep> steps = new ArrayList<>();
        SourceDatabase.read(
                file,
                scratch,
                database -> database.scan("StepTraceTime", columns, row -> {
                    String step = row.text();
                    Integer device = row.index();
                    long[] times = new long[7];
                    for (int index = 0; index < times.length; index++) {
                        times[index] = row.scaled(DecimalParser.MICROS);
                        if (times[index] == Missing.VALUE) {
                            throw new UserException("read.vendor_step_time", file, step, columns.get(index + 2));
                        }
                    }
                    steps.add(new VendorStep(
                            step.isEmpty() ? null : step,
                            device,
                            times[0],
                            times[1],
                            times[2],
                            times[3],
                            times[4],
                            times[5],
                            times[6],
                            Missing.toNull(row.scaled(DecimalParser.MICROS))));
                }));
        facts.vendorSteps.addAll(steps);
    }
}
