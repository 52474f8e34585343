package dev.ridgeline.bridge;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The synthetic samples that ship. */
public final class ShippedSamples {
    private static final Path FOLDER = Path.of(System.getProperty("ridgeline.home", "."), "samples");

    private ShippedSamples() {}

    /** What a new user sees. */
    public static Path first() {
        return FOLDER.resolve("captures/synthetic-ddp");
    }

    public static List<Path> captures() {
        return Arrays.stream(requireNonNullElse(
                        FOLDER.resolve("captures").toFile().listFiles(File::isDirectory), new File[0]))
                .map(File::toPath)
                .sorted()
                .toList();
    }

    public static Path opResults() {
        return FOLDER.resolve("op-results/synthetic-results.csv");
    }
}
