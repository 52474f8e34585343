package dev.ridgeline.ingest;

import dev.ridgeline.result.CaptureImport;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** The caller's view of a batch. All but the first two are called from several threads. */
public record BatchWatcher(
        ObjLongConsumer<Path> planned,
        BiConsumer<Integer, Long> started,
        ObjLongConsumer<Path> advanced,
        Consumer<CaptureImport> finished,
        BooleanSupplier cancelled) {
    void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException(
                    "The import was cancelled. The captures that were finished stay in the workspace.");
        }
    }
}
