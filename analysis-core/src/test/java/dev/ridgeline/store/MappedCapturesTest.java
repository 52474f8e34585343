package dev.ridgeline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Slices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Windows will not delete a file that a window has mapped. Wine does, so on Linux {@code mapped_files.c} stands in for it. */
class MappedCapturesTest {
    @TempDir
    Path folder;

    @Test
    @EnabledOnOs(OS.WINDOWS)
    void aRunOnScreenIsRemovedAndImportedAgain() throws IOException {
        removeAndImportAgain(folder);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void soItIsUnderTheRulesOfWindows() throws Exception {
        Path library = folder.resolve("mapped_files.so");
        assertThat(new ProcessBuilder(
                                "gcc",
                                "-shared",
                                "-fPIC",
                                "-o",
                                library.toString(),
                                Path.of(getClass()
                                                .getResource("/mapped_files.c")
                                                .toURI())
                                        .toString(),
                                "-ldl")
                        .start()
                        .waitFor())
                .isZero();
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                folder.toRealPath().toString());
        java.environment().put("LD_PRELOAD", library.toString());

        Process process = java.redirectErrorStream(true).start();
        String output = process.inputReader().lines().collect(Collectors.joining("\n"));

        assertThat(process.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) throws IOException {
        Path table =
                Files.write(Files.createDirectory(Path.of(arguments[0], "made")).resolve("table"), new byte[] {7});
        try (FileChannel file = FileChannel.open(table)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, 1);
            assertThatThrownBy(() -> Files.delete(table)).isInstanceOf(AccessDeniedException.class);
            CaptureFolders.move(table.getParent(), Path.of(arguments[0], "published"));
            assertThat(Path.of(arguments[0], "published", "table")).hasBinaryContent(new byte[] {mapped.get(0)});
        }
        removeAndImportAgain(Path.of(arguments[0]));
    }

    private static void removeAndImportAgain(Path folder) throws IOException {
        DdpJob.shipped().withRanks(1).withSteps(1).writeTo(folder.resolve("job"));
        try (Ridgeline ridgeline = Ridgeline.open(folder.resolve("workspace"));
                Workspace workspace = new Workspace(folder.resolve("workspace"))) {
            ridgeline.importPaths(List.of(folder.resolve("job")), ImportOptions.defaults());
            StoredCapture capture = workspace.run("job").members().get(0).open();
            ArrowColumn shown =
                    capture.open(CaptureTable.SLICES, AccessMode.MAPPED).column(Slices.START_NS);
            long startNs = shown.get(0);

            ridgeline.remove("job");

            assertThat(capture.folder()).doesNotExist();
            assertThat(ridgeline
                            .importPaths(List.of(folder.resolve("job")), ImportOptions.defaults())
                            .rows())
                    .extracting(CaptureImport::status)
                    .containsExactly(ImportStatus.IMPORTED);
            assertThat(shown.get(0)).isEqualTo(startNs);
        }
    }
}
