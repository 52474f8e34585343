package dev.ridgeline.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The real captures and reference vectors, which are not part of the project. */
public final class SharedData {
    private SharedData() {}

    /** Skips the test unless the build was given their folder. */
    public static Path path(String relative) {
        String folder = System.getProperty("ridgeline.shared", "");
        assumeTrue(!folder.isEmpty(), "no -Dridgeline.shared");
        Path path = Path.of(System.getProperty("ridgeline.home"))
                .resolve(folder)
                .resolve("data")
                .resolve(relative);
        assertThat(path).exists();
        return path;
    }
}
