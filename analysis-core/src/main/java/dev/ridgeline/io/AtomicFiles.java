package dev.ridgeline.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file so that readers see the old one or the new one, never a part. */
public final class AtomicFiles {
    /** Fills a file that does not exist yet. */
    public interface Content<T> {
        T writeTo(Path file) throws IOException;
    }

    private AtomicFiles() {}

    public static <T> T replace(Path file, Content<T> content) throws IOException {
        Path unfinished = file.resolveSibling(file.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try {
            T result = content.writeTo(unfinished);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }
}
