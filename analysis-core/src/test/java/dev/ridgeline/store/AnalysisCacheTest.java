package dev.ridgeline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisCacheTest {
    record Figures(long value) {}

    @TempDir
    Path folder;

    @Test
    void eachAnalysisKeepsItsOwnResultsUntilItsVersionChanges() throws IOException {
        StoredCapture capture =
                Imported.of(folder, Trace.ascend().kernel("a", 0, 10)).capture(0);
        AnalysisCache<Figures> first = new AnalysisCache<>("first", 1, Figures.class);
        AnalysisCache<Figures> second = new AnalysisCache<>("second", 1, Figures.class);
        first.get(capture, () -> new Figures(1));
        second.get(capture, () -> new Figures(2));

        assertThat(first.get(capture, () -> new Figures(0)).value()).isEqualTo(1);
        assertThat(new AnalysisCache<>("first", 2, Figures.class)
                        .get(capture, () -> new Figures(3))
                        .value())
                .isEqualTo(3);
        assertThat(second.get(capture, () -> new Figures(0)).value()).isEqualTo(2);
        assertThat(capture.folder().resolve("results-first-1.json.gz")).doesNotExist();
        assertThat(capture.folder().resolve("results-first-2.json.gz")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "{}", "null", "[]", "{\"value\":\"x\"}"})
    void damagedResultsAreComputedAgain(String damaged) throws IOException {
        StoredCapture capture =
                Imported.of(folder, Trace.ascend().kernel("a", 0, 10)).capture(0);
        Files.write(capture.folder().resolve("results-first-1.json.gz"), Captures.gzip(damaged.getBytes(UTF_8)));

        assertThat(new AnalysisCache<>("first", 1, Figures.class)
                        .get(capture, () -> new Figures(7))
                        .value())
                .isEqualTo(7);
    }
}
