package dev.ridgeline.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.discover.CaptureDiscovery;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReimportTest {
    @TempDir
    Path folder;

    private Path source;
    private Imported imported;

    @BeforeEach
    void importATrace() throws IOException {
        source =
                Trace.ascend().kernel("a", 0, 10).writeTo(folder.resolve("job")).toRealPath();
        imported = new Imported(folder, source);
    }

    @Test
    void aCaptureIsBuiltWithoutAWorkspace() throws IOException {
        CaptureSource found = CaptureDiscovery.search(source, folder.resolve("none"), Progress.NONE)
                .sources()
                .get(0);

        StoredCapture built = CaptureBuilder.build(
                        found,
                        SourceFingerprints.of(found),
                        null,
                        Files.createDirectory(folder.resolve("out")),
                        Progress.NONE)
                .get(0);

        assertThat(built.manifest()).isEqualTo(imported.capture(0).manifest());
        assertThat(new Imported(folder, built.folder()).steps())
                .singleElement()
                .extracting(StepTimes::computingNs)
                .isEqualTo(10_000L);
    }

    @Test
    void aCaptureOfACorrectedReaderIsImportedAgainFromItsSource() throws IOException {
        makeOutdated();

        assertThat(imported.warningCodes()).doesNotContain("outdated_import");
        assertThat(StoredCapture.at(imported.run().members().get(0).folder())
                        .manifest()
                        .source()
                        .readerVersion())
                .isEqualTo(Manifest.READER_VERSION);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itKeepsItsFiguresAndWarnsIfItsSourceIsGoneOrChanged(boolean gone) throws IOException {
        makeOutdated();
        Files.delete(source.resolve("trace_view.json"));
        if (!gone) {
            Trace.ascend().kernel("another", 0, 99).writeTo(source);
        }

        assertThat(imported.warningCodes()).contains("outdated_import");
        assertThat(imported.steps())
                .singleElement()
                .extracting(StepTimes::computingNs)
                .isEqualTo(10_000L);
    }

    /** Publishes the capture as a reader of version 0 would have. */
    private void makeOutdated() throws IOException {
        StoredCapture current = imported.capture(0);
        String fingerprint = SourceFingerprints.of(
                CaptureDiscovery.search(source, folder.resolve("none"), Progress.NONE)
                        .sources()
                        .get(0),
                0);
        String id = "0".repeat(current.manifest().id().length());
        Path old = folder.resolve("old");
        PathUtils.copyDirectory(current.folder(), old);
        Captures.edit(
                old.resolve(Manifest.FILE),
                json -> json.replace(current.manifest().id(), id)
                        .replace(current.manifest().source().fingerprint(), fingerprint)
                        .replace("\"reader_version\":" + Manifest.READER_VERSION, "\"reader_version\":0"));
        StoredRun run = imported.run();
        try (Workspace workspace = new Workspace(current.folder().getParent().getParent())) {
            workspace.publish(
                    new RunTarget(
                            run.name(),
                            true,
                            run.source(),
                            Set.of(current.manifest().source().path())),
                    current.manifest().source().path(),
                    List.of(StoredCapture.at(old)),
                    null);
        }
        assertThat(imported.run().members())
                .singleElement()
                .matches(member -> member.folder().endsWith(id));
    }
}
