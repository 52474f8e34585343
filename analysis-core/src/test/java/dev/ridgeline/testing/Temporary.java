package dev.ridgeline.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder for one try of a property, which JUnit's TempDir does not reach. */
public record Temporary(Path path) implements AutoCloseable {
    public static Temporary folder() throws IOException {
        return new Temporary(Files.createTempDirectory("ridgeline-test"));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> entries = Files.walk(path)) {
            entries.sorted(Comparator.reverseOrder())
                    .forEach(entry -> entry.toFile().delete());
        }
    }
}
