package dev.ridgeline.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FolderWatchTest {
    private static final Duration QUIET = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    private Path job;
    private Workspace workspace;
    private FolderWatch watch;
    private long nowNs;

    @BeforeEach
    void watchAnEmptyFolder() throws IOException {
        job = Files.createDirectory(folder.resolve("job"));
        workspace = new Workspace(folder.resolve("workspace"));
        watch = new FolderWatch(List.of(job), workspace.root, QUIET, nowNs);
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "DB"})
    void aCaptureComesInOnceItIsWholeAndHasStayedSo(Export export) throws IOException {
        assertThat(importAfter(60)).isEmpty();
        DdpJob.shipped().withRanks(2).withSteps(2).withExport(export).writeTo(job);
        Path late = largestFileOfTheLastRank();
        byte[] whole = Files.readAllBytes(late);
        Files.write(late, Arrays.copyOf(whole, whole.length / 2));

        assertThat(importAfter(1)).isEmpty();
        assertThat(importAfter(20)).isEmpty();
        // The writer of rank 1 has stalled for longer than the quiet time.
        assertThat(importAfter(20)).containsExactlyInAnyOrder(ImportStatus.IMPORTED, ImportStatus.FAILED);
        assertThat(workspace.run("job").ranks()).containsExactly(0);
        assertThat(importAfter(60)).isEmpty();

        Files.write(late, whole);
        assertThat(importAfter(1)).isEmpty();
        assertThat(importAfter(31)).containsExactly(ImportStatus.IMPORTED);
        assertThat(workspace.runs())
                .singleElement()
                .satisfies(run -> assertThat(run.ranks()).containsExactly(0, 1));
    }

    @Test
    void aTraceThatStopsBetweenTwoEventsIsNotTakenForWhole() throws IOException {
        Files.writeString(
                job.resolve("trace_view.json"),
                "[{\"ph\":\"X\",\"name\":\"a\",\"pid\":1,\"tid\":1,\"ts\":1,\"dur\":1},");
        importAfter(1);

        assertThat(importAfter(31)).containsExactly(ImportStatus.FAILED);
        assertThat(workspace.runs()).isEmpty();
    }

    @Test
    void aSideFileThatIsStillGrowingHoldsItsCaptureBack() throws IOException {
        DdpJob.shipped().withRanks(1).withSteps(1).writeTo(job);
        Path side = largestFileOfTheLastRank().resolveSibling("kernel_details.csv");
        importAfter(1);
        Files.writeString(side, "\n", StandardOpenOption.APPEND);

        assertThat(importAfter(31)).isEmpty();
        assertThat(watch.idleAt(nowNs)).isZero();
        assertThat(importAfter(31)).containsExactly(ImportStatus.IMPORTED);
    }

    @Test
    void tablesWaitForTheirTimeline() throws IOException {
        DdpJob.shipped().withRanks(1).withSteps(1).writeTo(job);
        Path trace = largestFileOfTheLastRank();
        Files.move(trace, folder.resolve("later"));
        importAfter(1);

        assertThat(importAfter(31)).isEmpty();
        Files.move(folder.resolve("later"), trace);
        importAfter(1);
        assertThat(importAfter(31)).containsExactly(ImportStatus.IMPORTED);
    }

    private List<ImportStatus> importAfter(int seconds) throws IOException {
        nowNs += seconds * 1_000_000_000L;
        if (!watch.look(nowNs)) {
            return List.of();
        }
        BatchSettings settings = new BatchSettings(1, null, null, Set.of(), Set.of(), null, false, null, watch);
        BatchCallbacks unheard = new BatchCallbacks(
                (path, bytes) -> {}, (count, bytes) -> {}, (path, bytes) -> {}, row -> {}, () -> false);
        return new BatchImport(workspace, settings, unheard)
                .run(List.of(job)).rows().stream().map(CaptureImport::status).toList();
    }

    private Path largestFileOfTheLastRank() throws IOException {
        try (Stream<Path> ranks = Files.list(job);
                Stream<Path> files = Files.walk(ranks.filter(Files::isDirectory)
                        .max(Comparator.naturalOrder())
                        .orElseThrow())) {
            return files.max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
        }
    }
}
