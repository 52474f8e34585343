package dev.ridgeline.ingest;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.text.CancelledException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** The caller's view of a batch. All but the first two are called from several threads. */
public record BatchCallbacks(
        ObjLongConsumer<Path> planned,
        BiConsumer<Integer, Long> started,
        ObjLongConsumer<Path> advanced,
        Consumer<CaptureImport> finished,
        BooleanSupplier cancelled) {
    void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancelledException("import.cancelled");
        }
    }
}
