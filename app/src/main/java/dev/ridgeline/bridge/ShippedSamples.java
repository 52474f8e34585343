package dev.ridgeline.bridge;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The samples that ship. */
public final class ShippedSamples {
    private static final Path FOLDER = Path.of(System.getProperty("ridgeline.home", "."), "samples");

    private ShippedSamples() {}

    /** What a new user sees. */
    public static Path first() {
        return FOLDER.resolve("captures/synthetic-ddp");
    }

    /** The synthetic ones, and then a real job on CPUs before and after its advice. */
    public static List<Path> captures() {
        return Stream.of("captures", "rerun")
                .flatMap(kind -> Arrays.stream(requireNonNullElse(
                                FOLDER.resolve(kind).toFile().listFiles(File::isDirectory), new File[0]))
                        .map(File::toPath)
                        .sorted())
                .toList();
    }

    public static Path beforeAdvice() {
        return FOLDER.resolve("rerun/cpu-ddp-before");
    }

    public static Path afterAdvice() {
        return FOLDER.resolve("rerun/cpu-ddp-after");
    }

    public static Path opResults() {
        return FOLDER.resolve("op-results/synthetic-results.csv");
    }
}
