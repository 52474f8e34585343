package dev.ridgeline;

import static dev.ridgeline.testing.Captures.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.testing.Archives;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Layouts;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Searching, grouping into runs, caching and archives. */
class BatchImportTest {
    private static final byte[] TRACE = Trace.ascend().kernel("k", 1, 1).json().getBytes(UTF_8);
    private static final long DAY_NS = 86_400_000_000_000L;

    @TempDir
    Path folder;

    private Path top;
    private Ridgeline ridgeline;

    @BeforeEach
    void open() throws IOException {
        top = Files.createDirectory(folder.toRealPath().resolve("top"));
        ridgeline = Ridgeline.open(folder.resolve("home/workspace"));
    }

    @AfterEach
    void close() {
        ridgeline.close();
    }

    /** A capture is written as its folder, an equals sign, its rank, and optionally a plus and its day. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "ranks on two nodes|n0/a=0 n1/b=1|top top",
                "one rank twice|x/a=0 x/b=1 y/a=0|x x y",
                "siblings of one rank|before=0 after=0|after before",
                "other days|x/a=0 y/b=1+3|x y",
                "windows of one process|h_7_20250101000000001_ascend_pt=0 h_7_20250101000000999_ascend_pt=0|top top",
                "a rerun into one folder|h_1_20250101000000001_ascend_pt=0 h_2_20250101000000002_ascend_pt=1 "
                        + "h_3_20250101000900001_ascend_pt=0 h_4_20250101000900002_ascend_pt=1|top top top-2 top-2",
                "verl's roles|actor_update/a=0 actor_update/b=0 agent_loop_rollout_replica_1/c=0 d=0|top top top top",
                "verl's steps|1/e2e/a=0 1/b=0 2/e2e/a=0|top top top",
                "two verl jobs|x/actor_update/a=0 y/actor_update/a=0|x y"
            })
    void capturesAreGroupedIntoJobs(String name, String captures, String runs) throws IOException {
        for (String capture : captures.split(" ")) {
            String[] parts = capture.split("[=+]");
            capture(parts[0], Integer.parseInt(parts[1]), parts.length > 2 ? Integer.parseInt(parts[2]) : 0);
        }

        assertThat(importTop(ImportOptions.defaults().withJobs(1)))
                .map(CaptureImport::run)
                .containsExactly(runs.split(" "));
    }

    @Test
    void otherFormatsAreOtherRunsAndCapturesNamedOneByOneAreOne() throws IOException {
        List<Path> ranks = List.of(capture("npu/a", 0, 0), capture("npu/b", 1, 0));
        Layouts.oldKineto(top.resolve("gpu"));

        assertThat(ridgeline.importPaths(ranks, ImportOptions.defaults()).rows())
                .map(CaptureImport::run)
                .containsExactly("npu", "npu");
        assertThat(importTop(ImportOptions.defaults()))
                .map(CaptureImport::run, CaptureImport::status)
                .containsExactly(
                        tuple("gpu", ImportStatus.IMPORTED),
                        tuple("npu", ImportStatus.CACHED),
                        tuple("npu", ImportStatus.CACHED));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making links takes a privilege")
    void linksAndTheirLoopsAreFollowedOnce() throws IOException {
        Path capture = capture("深 层/a b", 0, 0);
        Files.createSymbolicLink(capture.resolve("loop"), top);
        Files.createSymbolicLink(top.resolve("again"), capture);
        Files.createSymbolicLink(top.resolve("up"), folder);
        Files.createSymbolicLink(top.resolve("broken"), top.resolve("nowhere"));
        Files.createSymbolicLink(
                top.resolve("outside"), capture("../elsewhere", 1, 0).normalize());
        capture("../unrelated", 2, 0);

        assertThat(importTop(ImportOptions.defaults()))
                .map(CaptureImport::path)
                .containsExactly(capture, top.resolve("outside"));
    }

    @Test
    void aRepairedCaptureReplacesItsOldImportAndABadOneStopsNothing() throws IOException {
        Path trace = capture("a", 0, 0).resolve("ASCEND_PROFILER_OUTPUT/trace_view.json");
        Path other = capture("b", 1, 0).resolve("ASCEND_PROFILER_OUTPUT/trace_view.json");
        capture("c", 2, 0);
        Files.write(trace, Arrays.copyOf(TRACE, TRACE.length - 9));
        Files.writeString(other, "");
        assertThat(importTop(ImportOptions.defaults()))
                .map(CaptureImport::status)
                .containsExactly(ImportStatus.PARTIAL, ImportStatus.FAILED, ImportStatus.IMPORTED);

        Files.write(trace, TRACE);
        Files.write(other, TRACE);

        assertThat(importTop(ImportOptions.defaults()))
                .map(CaptureImport::status)
                .containsExactly(ImportStatus.IMPORTED, ImportStatus.IMPORTED, ImportStatus.CACHED);
        assertThat(ridgeline.runs())
                .map(RunSummary::name, RunSummary::captureCount, RunSummary::partial)
                .containsExactly(tuple("top", 3, false));
        assertThat(folder.resolve("home/workspace/captures").toFile().list()).hasSize(3);
    }

    @Test
    void aFolderThatWasFilledAgainIsAnotherRun() throws IOException {
        Path first = capture("first", 0, 0);
        importTop(ImportOptions.defaults());
        Files.move(first, folder.resolve("gone"));
        capture("second", 0, 0);

        assertThat(importTop(ImportOptions.defaults())).map(CaptureImport::run).containsExactly("top-2");
        assertThat(ridgeline.steps(Selection.ofRun("top")).rows()).hasSize(1);
    }

    @Test
    void subsetsAddUpToOneRunAndRemovingKeepsWhatAnotherRunShares() throws IOException {
        capture("actor_update/a", 0, 0);
        capture("actor_update/b", 1, 0);
        capture("critic_update/a", 0, 0);

        assertThat(importTop(ImportOptions.defaults().withRanks(List.of(0)).withRoles(List.of("actor_update"))))
                .hasSize(1);
        assertThat(importTop(ImportOptions.defaults().withRanks(List.of(1)))).hasSize(1);
        assertThat(importTop(ImportOptions.defaults().withName("mine").withRanks(List.of(0))))
                .map(CaptureImport::run)
                .containsOnly("mine");
        assertThat(ridgeline.coverage("top").ranks()).containsExactly(0, 1);
        assertThatThrownBy(() -> importTop(ImportOptions.defaults().withRanks(List.of(9))))
                .hasMessageContaining("ranks found are 0-1");

        ridgeline.remove("top");

        assertThat(ridgeline.steps(Selection.ofRun("mine")).rows()).hasSize(2);
        assertThat(folder.resolve("home/workspace/captures").toFile().list()).hasSize(2);
    }

    @Test
    void cancellingKeepsWhatWasFinishedAndLeavesNothingElse() throws IOException {
        for (int rank = 0; rank < 3; rank++) {
            capture("r" + rank, rank, 0);
        }
        AtomicInteger finished = new AtomicInteger();
        ImportListener stopAfterOne = new ImportListener() {
            @Override
            public void finished(CaptureImport capture) {
                finished.incrementAndGet();
            }

            @Override
            public boolean isCancelled() {
                return finished.get() > 0;
            }
        };

        assertThatThrownBy(() -> importTop(ImportOptions.defaults().withJobs(1).withListener(stopAfterOne)))
                .isInstanceOf(CancellationException.class);
        assertThat(ridgeline.runs()).map(RunSummary::captureCount).containsExactly(1);
        assertThat(folder.resolve("home/workspace/tmp")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"job.zip", "job.tar", "job.tar.gz", "job.tgz"})
    void anArchiveIsAFolderThatIsUnpackedOnce(String name) throws IOException {
        Captures.SMALL.writeTo(folder.resolve("packed"));
        List<Path> archive = List.of(Archives.pack(folder.resolve("packed"), top.resolve(name)));

        List<CaptureImport> first =
                ridgeline.importPaths(archive, ImportOptions.defaults()).rows();
        Path scratch = folder.resolve("home/workspace/tmp");
        Files.delete(scratch);
        List<CaptureImport> second =
                ridgeline.importPaths(archive, ImportOptions.defaults()).rows();

        assertThat(first)
                .map(CaptureImport::run, CaptureImport::rank, row -> row.path().getParent())
                .containsExactly(
                        tuple("job", 0, archive.get(0).resolve("packed")),
                        tuple("job", 1, archive.get(0).resolve("packed")));
        assertThat(second)
                .map(CaptureImport::run, CaptureImport::status)
                .containsOnly(tuple("job", ImportStatus.CACHED))
                .hasSize(2);
        assertThat(scratch).doesNotExist();
        assertThat(ridgeline.backward(Selection.ofRun("job")).rows())
                .map(StepRow::figures)
                .isEqualTo(new Imported(folder, folder.resolve("packed")).backward());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.tar"})
    void noEntryIsWrittenOutsideAndChineseNamesSurvive(String name) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        IntStream.range(1, 7).forEach(depth -> entries.put("../".repeat(depth) + "escaped.json", TRACE));
        entries.put("..\\..\\escaped.json", TRACE);
        entries.put(folder + "/absolute.txt", new byte[1]);
        entries.put("训练/trace_view.json", TRACE);
        Path archive =
                Archives.write(entries, top.resolve(name), name.endsWith("zip") ? Charset.forName("GBK") : UTF_8);

        Report<CaptureImport> report = ridgeline.importPaths(List.of(top), ImportOptions.defaults());

        assertThat(report.rows()).map(CaptureImport::path).containsExactly(archive.resolve("训练"));
        assertThat(report.warnings()).map(Warning::code).containsExactly("entries_refused");
        assertThat(Captures.filesUnder(folder))
                .noneMatch(file -> file.endsWith("escaped.json") || file.endsWith("absolute.txt"));
    }

    @Test
    void aCutArchiveGivesWhatItHoldsAndABombIsRefused() throws IOException {
        Map<String, byte[]> entries = new TreeMap<>(Map.of("a/trace_view.json", TRACE, "z.json", new byte[50_000]));
        Path cut = Archives.write(entries, top.resolve("cut.tar"), UTF_8);
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 20_000));
        Archives.write(Map.of("trace_view.json", new byte[110 << 20]), top.resolve("bomb.zip"), UTF_8);

        assertThat(importTop(ImportOptions.defaults()))
                .satisfiesExactly(
                        row -> assertThat(row.kernels()).isEqualTo(1),
                        row -> assertThat(row.message()).contains("bomb.zip expands to more than 300 times"),
                        row -> assertThat(row.message()).contains("cut.tar is a damaged archive"));
    }

    private List<CaptureImport> importTop(ImportOptions options) {
        return ridgeline.importPaths(List.of(top), options).rows();
    }

    private Path capture(String place, int rank, int day) throws IOException {
        Path capture = top.resolve(place);
        write(
                capture.resolve("profiler_info_" + rank + ".json"),
                "{'rank_id': %d, 'end_info': {'collectionTimeEnd': %d}}".formatted(rank, (20_000 + day) * DAY_NS));
        write(capture.resolve("ASCEND_PROFILER_OUTPUT/trace_view.json"), new String(TRACE, UTF_8));
        return capture;
    }
}
