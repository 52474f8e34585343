package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads {@code analysis.db}, the vendor's summary beside an export. */
public final class AnalysisDatabase {
    private AnalysisDatabase() {}

    /** Reads each collective's times and traffic. */
    public static void readTimings(Path file, Path scratch, Consumer<CollectiveTiming> timings) throws IOException {
        SourceDatabase.read(file, scratch, database -> {
            boolean hasTraffic = database.has("CommAnalyzerBandwidth");
            List<CollectiveTiming> all = new ArrayList<>();
            Map<List<String>, CollectiveTiming> byKey = new HashMap<>();
            database.scan(
                    "CommAnalyzerTime",
                    List.of(
                            "hccl_op_name",
                            "group_name",
                            "step",
                            "start_timestamp",
                            "elapse_time",
                            "transit_time",
                            "wait_time"),
                    row -> {
                        List<String> key = List.of(row.text(), row.text(), row.text());
                        CollectiveTiming timing = new CollectiveTiming();
                        timing.name = key.get(0);
                        timing.group = key.get(1).isEmpty() ? null : key.get(1);
                        timing.setStepFrom(key.get(2));
                        timing.roughStartNs = row.scaled(DecimalParser.MICROS);
                        timing.elapsedNs = row.scaled(DecimalParser.MILLIS);
                        timing.transitNs = row.scaled(DecimalParser.MILLIS);
                        timing.waitNs = row.scaled(DecimalParser.MILLIS);
                        // An op that moved nothing has no rows of traffic.
                        if (hasTraffic) {
                            timing.addTransport("", 0, 0);
                        }
                        all.add(timing);
                        byKey.put(key, timing);
                    });
            // A transport's totals are repeated for each packet size.
            Set<List<Object>> seen = new HashSet<>();
            database.scan(
                    "CommAnalyzerBandwidth",
                    List.of("hccl_op_name", "group_name", "step", "transport_type", "transit_size", "transit_time"),
                    row -> {
                        CollectiveTiming timing = byKey.get(List.of(row.text(), row.text(), row.text()));
                        String transport = row.text();
                        if (timing != null && seen.add(List.of(timing, transport))) {
                            timing.addTransport(
                                    transport, row.scaled(DecimalParser.MEGA), row.scaled(DecimalParser.MILLIS));
                        }
                    });
            all.forEach(timings);
        });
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
