package dev.ridgeline;

import dev.ridgeline.result.CaptureImport;
import java.nio.file.Path;

/** Follows an import, and can stop it. Its methods are called from several threads at once. */
public interface ImportListener {
    /** The search is over, and so many sources of so many bytes are about to be read. */
    default void started(int sources, long bytes) {}

    /** One of those sources, and its size. Every source is announced before {@link #started}. */
    default void planned(Path source, long bytes) {}

    /** So many more bytes of the source at that path are done. */
    default void advanced(Path source, long bytes) {}

    /** A capture is in the workspace, or has failed. */
    default void finished(CaptureImport capture) {}

    /** Asked often. Once it is true, the import throws a {@code CancellationException}; finished captures stay. */
    default boolean isCancelled() {
        return false;
    }
}
