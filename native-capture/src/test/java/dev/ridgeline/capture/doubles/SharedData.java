package dev.ridgeline.capture.doubles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The folder of real data. */
public final class SharedData {
    private SharedData() {}

    /** Skips the test unless the build was given that folder. */
    public static Path data(String name) {
        String shared = System.getProperty("ridgeline.shared", "");
        assumeTrue(!shared.isEmpty(), "no -Dridgeline.shared");
        Path path = Path.of(System.getProperty("ridgeline.home"))
                .resolve(shared)
                .resolve("data")
                .resolve(name)
                .normalize();
        assertThat(path).exists();
        return path;
    }
}
