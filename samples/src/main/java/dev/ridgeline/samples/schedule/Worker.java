package dev.ridgeline.samples.schedule;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The process of one rank, and when its profiler started. */
public record Worker(int rank, String host, int device, long pid, long startNs) {
    private static final long START_NS = 1_748_779_203_517_284_619L;
    private static final long RANK_STAGGER_NS = 7_331;
    private static final int DEVICES_PER_HOST = 8;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    static Worker of(int rank, long startNs) {
        return new Worker(rank, "node" + rank / DEVICES_PER_HOST, rank % DEVICES_PER_HOST, 4100 + 10L * rank, startNs);
    }

    static long usualStartNs(int rank) {
        return START_NS + RANK_STAGGER_NS * (rank % DEVICES_PER_HOST);
    }

    public long tid(HostThread thread) {
        return pid + thread.ordinal();
    }

    /** The name that torch_npu gives the capture's folder. */
    public String folderName() {
        return host + "_" + pid + "_" + STAMP.format(Instant.EPOCH.plusNanos(startNs)) + "_ascend_pt";
    }
}
