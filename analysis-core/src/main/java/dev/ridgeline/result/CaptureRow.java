package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** A result that belongs to one capture. */
public interface CaptureRow {
    String capture();

    @Nullable
    Integer rank();

    @Nullable
    Integer device();

    @Nullable
    String role();
}
