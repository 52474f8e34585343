package dev.ridgeline.samples.schedule;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The process of one rank, and when its profiler started. */
public record Worker(int rank, String host, int device, long pid, long startNs) {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    public long tid(HostThread thread) {
        return pid + thread.ordinal();
    }

    /** The name that torch_npu gives the capture's folder. */
    public String folderName() {
        return host + "_" + pid + "_" + STAMP.format(Instant.EPOCH.plusNanos(startNs)) + "_ascend_pt";
    }
}
