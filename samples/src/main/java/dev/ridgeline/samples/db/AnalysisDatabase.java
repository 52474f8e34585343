package dev.ridgeline.samples.db;

import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import dev.ridgeline.samples.vendor.VendorStepRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The vendor's summaries of steps and collectives. */
final class AnalysisDatabase {
    private AnalysisDatabase() {}

    static void write(VendorCapture capture, Path file) throws IOException, SQLException {
        try (Database database = new Database(file)) {
            writeSteps(database, capture);
            if (capture.recording().detailed()) {
                writeCollectives(database, capture);
            }
            database.commit();
        }
    }

    private static void writeSteps(Database database, VendorCapture capture) throws SQLException {
        Table table = database.table(
                "StepTraceTime",
                "step TEXT, computing NUMERIC, communication_not_overlapped NUMERIC, overlapped NUMERIC,"
                        + " communication NUMERIC, free NUMERIC, stage NUMERIC, bubble NUMERIC,"
                        + " communication_not_overlapped_and_exclude_receive NUMERIC, preparing NUMERIC");
        for (StepAnswer step : capture.stepTable()) {
            List<@Nullable Object> row = new ArrayList<>(VendorStepRow.micros(step));
            row.add(0, step.step());
            table.add(row.toArray());
        }
    }

    private static void writeCollectives(Database database, VendorCapture capture) throws SQLException {
        Table times = database.table(
                "CommAnalyzerTime",
                "hccl_op_name TEXT, group_name TEXT, start_timestamp NUMERIC, elapse_time NUMERIC,"
                        + " transit_time NUMERIC, wait_time NUMERIC, synchronization_time NUMERIC, idle_time NUMERIC,"
                        + " step TEXT, type TEXT");
        Table bandwidths = database.table(
                "CommAnalyzerBandwidth",
                "hccl_op_name TEXT, group_name TEXT, transport_type TEXT, transit_size NUMERIC, transit_time NUMERIC,"
                        + " bandwidth NUMERIC, large_packet_ratio NUMERIC, package_size NUMERIC, count NUMERIC,"
                        + " total_duration NUMERIC, step TEXT, type TEXT");
        Table matrix = database.table(
                "CommAnalyzerMatrix",
                "hccl_op_name TEXT, group_name TEXT, src_rank TEXT, dst_rank TEXT, transport_type TEXT,"
                        + " transit_size NUMERIC, transit_time NUMERIC, bandwidth NUMERIC, step TEXT, type TEXT, op_name TEXT");
        for (Step step : capture.steps()) {
            for (VendorCapture.Link link : capture.linksOf(step)) {
                matrix.add(
                        link.name(),
                        VendorNames.hashOf(link.group()),
                        link.from(),
                        link.to(),
                        "HCCS",
                        Units.megabytes(link.bytes()),
                        Units.millis(link.transitNs()),
                        Units.ratio(link.bytes(), link.transitNs()),
                        capture.stepKey(step),
                        VendorNames.section(link.kind()),
                        "");
            }
            for (Collective collective : step.device().collectives()) {
                String name = VendorNames.collective(collective);
                BigDecimal transit = Units.millis(collective.transitNs());
                BigDecimal wait = Units.millis(collective.notifyWaitNs());
                times.add(
                        name,
                        VendorNames.hashOf(collective.route().group()),
                        Units.coarseMicros(collective.span().startNs()),
                        Units.millis(collective.span().durationNs()),
                        transit,
                        wait,
                        wait,
                        Units.millis(collective.idleNs()),
                        capture.stepKey(step),
                        VendorNames.section(collective.route().kind()));
                long wireBytes = collective.route().wireBytes();
                BigDecimal size = Units.megabytes(wireBytes);
                BigDecimal bandwidth = Units.ratio(wireBytes, collective.transitNs());
                bandwidths.add(
                        name,
                        VendorNames.hashOf(collective.route().group()),
                        "HCCS",
                        size,
                        transit,
                        bandwidth,
                        0,
                        size,
                        1,
                        transit,
                        capture.stepKey(step),
                        VendorNames.section(collective.route().kind()));
            }
        }
    }
}
