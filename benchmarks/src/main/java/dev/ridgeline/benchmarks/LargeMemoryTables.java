package dev.ridgeline.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Synthetic memory tables of any size: steps in which forward piles up blocks, and backward frees them from the top. */
final class LargeMemoryTables {
    private static final int BLOCKS_PER_STEP = 2_000;
    private static final long START_NS = 1_750_000_000_000_000_000L;
    private static final long OLDER_BYTES = 20L << 30;
    private static final String RESERVED = "61440.0";

    private LargeMemoryTables() {}

    /** Writes until {@code operator_memory.csv} is that large. */
    static void write(Path folder, long tableBytes) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer blocks = Files.newBufferedWriter(folder.resolve("operator_memory.csv"));
                Writer records = Files.newBufferedWriter(folder.resolve("memory_record.csv"))) {
            blocks.write(
                    "Name,Size(KB),Allocation Time(us),Release Time(us),Active Release Time(us),Allocation Total Allocated(MB),Allocation Total Reserved(MB),"
                            + "Release Total Allocated(MB),Release Total Reserved(MB),Stream Ptr,Device Type\n");
            records.write(
                    "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Total Active(MB),Stream Ptr,Device Type\n");
            long written = 0;
            for (long step = 0; written < tableBytes; step++) {
                long[] totals = LongStream.concat(
                                LongStream.of(OLDER_BYTES),
                                random.longs(BLOCKS_PER_STEP, 1, 60_000).map(units -> 512 * units))
                        .toArray();
                Arrays.parallelPrefix(totals, Long::sum);
                long firstEvent = step * 2 * BLOCKS_PER_STEP;
                for (int event = 1; event <= 2 * BLOCKS_PER_STEP; event++) {
                    String total = megabytes(totals[Math.min(event, 2 * BLOCKS_PER_STEP - event)]);
                    records.write(String.join(
                            ",", "PTA", timeOf(firstEvent + event), total, RESERVED, total, "2", "NPU:0\n"));
                }
                for (int block = 1; block <= BLOCKS_PER_STEP; block++) {
                    String released = timeOf(firstEvent + 2 * BLOCKS_PER_STEP + 1 - block);
                    String row = String.join(
                            ",",
                            "synthetic::op_" + random.nextInt(40),
                            Double.toString((double) (totals[block] - totals[block - 1]) / 1024),
                            timeOf(firstEvent + block),
                            released,
                            released,
                            megabytes(totals[block]),
                            RESERVED,
                            megabytes(totals[block - 1]),
                            RESERVED,
                            "2",
                            "NPU:0\n");
                    blocks.write(row);
                    written += row.length();
                }
            }
        }
    }

    private static String timeOf(long event) {
        return BigDecimal.valueOf(START_NS + 31_010 * event, 3).toPlainString() + "\t";
    }

    private static String megabytes(long bytes) {
        return Double.toString((double) bytes / (1 << 20));
    }
}
