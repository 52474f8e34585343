package dev.ridgeline.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.io.Progress;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.spill.AsyncFileTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver's side, against a cluster that misbehaves on purpose. {@code SparkImportTest} has the real one. */
class ClusterImportTest {
    private interface Executor {
        String run(CaptureTask task) throws IOException;
    }

    @TempDir
    Path folder;

    private Path job;
    private Workspace workspace;
    private final List<CaptureTask> submitted = new ArrayList<>();

    @BeforeEach
    void writeRanksOfThreeSizes() throws IOException {
        job = folder.resolve("job");
        DdpJob.shipped().withRanks(3).withSteps(1).writeTo(job);
        Files.writeString(traces().get(1), " ".repeat(50_000), StandardOpenOption.APPEND);
        Files.writeString(traces().get(2), " ".repeat(20_000), StandardOpenOption.APPEND);
        workspace = new Workspace(folder.resolve("workspace"));
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @Test
    void tasksThatRunTwiceAtOnceLeaveWhatALocalImportWould() throws IOException {
        List<CaptureImport> rows = importWith(task -> {
            AsyncFileTask.together(() -> task.run(Progress.NONE), () -> task.run(Progress.NONE));
            return task.run(Progress.NONE);
        });

        assertThat(rows).extracting(CaptureImport::status).containsOnly(ImportStatus.IMPORTED);
        assertThat(submitted)
                .extracting(CaptureTask::title)
                .containsExactly(
                        rows.get(1).path().toString(),
                        rows.get(2).path().toString(),
                        rows.get(0).path().toString());
        assertThat(workspace.root.resolve("incoming")).isEmptyDirectory();
        try (Workspace local = new Workspace(folder.resolve("local"))) {
            batch(local, null);
            assertThat(workspace.run("job").members())
                    .map(member -> member.open().manifest())
                    .isEqualTo(local.run("job").members().stream()
                            .map(member -> member.open().manifest())
                            .toList());
        }
    }

    @Test
    void whatWasBuiltForADriverThatDiedIsNotBuiltAgain() throws IOException {
        importWith(task -> {
            throw new IOException("the executor was lost");
        });
        submitted.get(0).run(Progress.NONE);
        submitted.clear();

        assertThat(importWith(task -> task.run(Progress.NONE)))
                .extracting(CaptureImport::status)
                .containsOnly(ImportStatus.IMPORTED);
        assertThat(submitted).hasSize(2);
        assertThat(importWith(task -> task.run(Progress.NONE)))
                .extracting(CaptureImport::status)
                .containsOnly(ImportStatus.CACHED);
        assertThat(submitted).hasSize(2);
    }

    @Test
    void aBadCaptureAndATaskThatIsGivenUpFailAloneWithTheirReasons() throws IOException {
        Files.writeString(traces().get(0), "no trace");

        List<CaptureImport> rows = importWith(task -> {
            if (submitted.size() == 1) {
                throw new IOException("the executor was lost");
            }
            return task.run(Progress.NONE);
        });

        assertThat(rows)
                .extracting(CaptureImport::status)
                .containsExactly(ImportStatus.FAILED, ImportStatus.FAILED, ImportStatus.IMPORTED);
        assertThat(rows.get(0).message()).contains("trace_view.json");
        assertThat(rows.get(1).message()).contains("the executor was lost");
    }

    private List<CaptureImport> importWith(Executor executor) {
        return batch(workspace, () -> new Cluster() {
            @Override
            public CompletableFuture<String> submit(CaptureTask task) {
                submitted.add(task);
                try {
                    return CompletableFuture.completedFuture(executor.run(task));
                } catch (IOException lost) {
                    return CompletableFuture.failedFuture(lost);
                }
            }

            @Override
            public void close() {}
        });
    }

    private List<CaptureImport> batch(Workspace into, Supplier<Cluster> cluster) {
        BatchSettings settings = new BatchSettings(1, null, null, Set.of(), Set.of(), null, false, cluster, null);
        BatchCallbacks unheard = new BatchCallbacks(
                (path, bytes) -> {}, (count, bytes) -> {}, (path, bytes) -> {}, row -> {}, () -> false);
        return new BatchImport(into, settings, unheard).run(List.of(job)).rows();
    }

    private List<Path> traces() throws IOException {
        try (Stream<Path> files = Files.walk(job)) {
            return files.filter(file -> file.endsWith("trace_view.json"))
                    .sorted()
                    .toList();
        }
    }
}
