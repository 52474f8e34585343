package dev.ridgeline.store.build;

import dev.ridgeline.store.spill.RecordSorter;
import java.nio.file.Path;

/**
 * Where an import may spill.
 *
 * @param sortBytes the most that one sort holds in memory before it does
 */
public record SpillSpace(Path directory, int sortBytes) {
    public static final int DEFAULT_SORT_BYTES = 8 << 20;

    /** The default, or less under a small heap: about ten sorts of an import can be full at once, with two buffers each. */
    public static int suitableSortBytes() {
        return (int) Math.min(DEFAULT_SORT_BYTES, Runtime.getRuntime().maxMemory() / 80);
    }

    RecordSorter sorter(int width, int keyFields) {
        return new RecordSorter(width, keyFields, sortBytes, directory);
    }
}
