package dev.ridgeline.result;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The outcome of importing one capture of one device. The counts are null where they cannot be known. */
public interface CaptureImport {
    Path path();

    /** For example {@code torch_npu_text}. */
    String format();

    ImportStatus status();

    /** The run's name; null if nothing was stored. */
    @Nullable
    String run();

    /** The capture's id; null if nothing was stored. */
    @Nullable
    String capture();

    @Nullable
    Integer rank();

    @Nullable
    Integer device();

    @Nullable
    String role();

    @Nullable
    Long slices();

    @Nullable
    Long kernels();

    @Nullable
    Long collectives();

    /** Why the capture failed or what it lacks; empty if there is nothing to say. */
    String message();
}
