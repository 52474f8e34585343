package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** A stretch in which a device does nothing. */
public interface IdleTime extends CaptureRow {

    @Nullable
    String step();

    /** From the run's origin. */
    long startNs();

    long durationNs();

    /** One of the words of the {@code idle} command. */
    String cause();

    /** Of the host op or frame to blame. */
    @Nullable
    String name();
}
