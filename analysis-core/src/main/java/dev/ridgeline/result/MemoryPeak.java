package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** The peak of one capture's memory. */
public interface MemoryPeak extends CaptureRow {

    @Nullable
    Long peakAllocatedBytes();

    @Nullable
    Long peakReservedBytes();

    @Nullable
    Long reservedAtPeakBytes();

    @Nullable
    Long peakProcessBytes();

    /** Of the recorded blocks that are held at the peak. */
    @Nullable
    Long liveCount();

    @Nullable
    Long liveBytes();

    /** Allocated before the recording, and still held. */
    @Nullable
    Long olderBytes();
}
