package dev.ridgeline.store;
import java.nio.file.Path;
import dev.ridgeline.result.ImportStatus;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import java.util.List;
import dev.ridgeline.store.tables.Slices;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.ImportOptions;
import java.io.IOException;
import dev.ridgeline.Ridgeline;
import java.nio.file.Files;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** On Unix these pass whatever the code does. They are for Windows, which will not delete a mapped file. */
@EnabledOnOs(OS.WINDOWS)
class MappedCapturesTest {
    @Test
    void aRunThatIsOnScreenCanBeRemovedAndImportedAgain(@TempDir(cleanup = CleanupMode.NEVER) Path folder) throws IOException {
        DdpJob.shipped().withRanks(1).withSteps(1).writeTo(folder.resolve("job"));
        try (Ridgeline ridgeline = Ridgeline.open(folder.resolve("workspace")); Workspace workspace = new Workspace(folder.resolve("workspace"))) {
            ridgeline.importPaths(List.of(folder.resolve("job")), ImportOptions.defaults());
            StoredCapture capture = workspace.run("job").members().get(0).open();
            ArrowColumn shown = capture.open(CaptureTable.SLICES, AccessMode.MAPPED).column(Slices.START_NS);
            long startNs = shown.get(0);
            assertThatThrownBy(() -> Files.delete(capture.folder().resolve(CaptureTable.SLICES.fileName()))).isInstanceOf(IOException.class);

            ridgeline.remove("job");

            assertThat(capture.folder()).doesNotExist();
            assertThat(ridgeline.importPaths(List.of(folder.resolve("job")), ImportOptions.defaults()).rows()).extracting(CaptureImport::status).containsExactly(ImportStatus.IMPORTED);
            assertThat(shown.get(0)).isEqualTo(startNs);
        }
    }
}
