package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** What the blocks of one operator hold at a capture's peak. */
public interface MemoryHolder extends CaptureRow {

    @Nullable
    String name();

    long liveBytes();

    long liveCount();

    /** Of the user's code that allocated the largest block. */
    @Nullable
    String line();
}
