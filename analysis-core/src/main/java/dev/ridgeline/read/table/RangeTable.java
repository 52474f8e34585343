package dev.ridgeline.read.table;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.AscendLanes;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;

/** Reads msprof's {@code msprof_tx} CSV: mstx marks and ranges, with their twins on the device. */
public final class RangeTable {
    private RangeTable() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (CsvTable table = new CsvTable(file, sink.facts(), progress, "Start_time(us)")) {
            BatchWriter feed = new BatchWriter(sink, progress);
            AscendLanes lanes = new AscendLanes(feed);
            int message = table.requiredColumn("message");
            int start = table.requiredColumn("Start_time(us)");
            int end = table.column("End_time(us)");
            int deviceStart = table.column("Device Start_time(us)");
            int deviceEnd = table.column("Device End_time(us)");
            for (long row = 0; table.next(); row++) {
                long startNs = table.timestamp(start, DecimalParser.MICROS);
                if (startNs == Missing.VALUE) {
                    throw table.fault(start, "read.cell.not_a_time");
                }
                feed.slice(
                                        lanes.rangeThread(Math.max(0, table.number(table.column("tid"), 0))),
                                        startNs,
                                        Math.max(startNs, table.timestamp(end, DecimalParser.MICROS)),
                                        table.text(message),
                                        SliceKind.RANGE)
                                .taskType =
                        feed.string(table.text(table.column("domain")));
                feed.arguments
                        .put("event_type", table.text(table.column("event_type")))
                        .put("domain", table.text(table.column("domain")));
                feed.addSlice();
                long twinNs = table.timestamp(deviceStart, DecimalParser.MICROS);
                if (twinNs > 0) {
                    feed.batch.linkLastSlice(LinkKind.RANGE_TWIN, row, false);
                    feed.slice(
                            lanes.deviceRanges(table.index(table.column("Device_id"))),
                            twinNs,
                            Math.max(twinNs, table.timestamp(deviceEnd, DecimalParser.MICROS)),
                            table.text(message),
                            SliceKind.DEVICE_RANGE);
                    feed.addSlice();
                    feed.batch.linkLastSlice(LinkKind.RANGE_TWIN, row, true);
                }
                feed.endRow();
            }
            feed.flush();
            table.noteCut();
        }
    }
}
