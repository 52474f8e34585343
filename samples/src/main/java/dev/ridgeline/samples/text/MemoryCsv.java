package dev.ridgeline.samples.text;

import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.Allocations;
import dev.ridgeline.samples.vendor.CounterSample;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongFunction;

/** {@code memory_record.csv} and {@code operator_memory.csv}. */
final class MemoryCsv {
    private static final String BLOCK_HEADER =
            "Name,Size(KB),Allocation Time(us),Release Time(us),Active Release Time(us),Duration(us),Active Duration(us),"
                    + "Allocation Total Allocated(MB),Allocation Total Reserved(MB),Allocation Total Active(MB),"
                    + "Release Total Allocated(MB),Release Total Reserved(MB),Release Total Active(MB),Stream Ptr,Device Type\n";

    private MemoryCsv() {}

    static void write(VendorCapture capture, Path output) throws IOException {
        String device = "NPU:" + capture.worker().device() + "\n";
        String place = Allocations.STREAM + "," + device;
        try (Writer records = Files.newBufferedWriter(output.resolve("memory_record.csv"));
                Writer blocks = Files.newBufferedWriter(output.resolve("operator_memory.csv"))) {
            records.write(
                    "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Total Active(MB),Stream Ptr,Device Type\n");
            blocks.write(BLOCK_HEADER);
            for (Step step : capture.steps()) {
                for (CounterSample sample : CounterSample.of(step)) {
                    records.write(String.join(
                            ",", "APP", time(sample.timeNs()), "", scaled(sample.hbmBytes(), 20), "", "", device));
                }
                Allocations all = Allocations.of(step);
                String reserved = scaled(all.reservedBytes(), 20);
                LongFunction<String> totalsAt = timeNs -> String.join(
                        ",", scaled(all.allocatedAt(timeNs), 20), reserved, scaled(all.allocatedAt(timeNs), 20));
                for (Allocations.Totals totals : all.totals()) {
                    String row = String.join(",", "", time(totals.timeNs()), totalsAt.apply(totals.timeNs()), place);
                    records.write("PTA" + row + "PTA+GE" + row);
                }
                for (Allocations.Block block : all.blocks()) {
                    String released = time(block.releasedNs());
                    String duration = time(block.releasedNs() - block.allocatedNs());
                    blocks.write(String.join(
                            ",",
                            block.name(),
                            scaled(block.bytes(), 10),
                            time(block.allocatedNs()),
                            released,
                            released,
                            duration,
                            duration,
                            totalsAt.apply(block.allocatedNs()),
                            totalsAt.apply(block.releasedNs()),
                            place));
                }
            }
        }
    }

    private static String time(long ns) {
        return Units.micros(ns).toPlainString() + "\t";
    }

    private static String scaled(long bytes, int shift) {
        return BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << shift)).toPlainString();
    }
}
