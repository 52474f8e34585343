package dev.ridgeline;

import static dev.ridgeline.testing.GpuTrace.AUTOGRAD;
import static dev.ridgeline.testing.GpuTrace.MAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.trace.TraceExport;
import dev.ridgeline.findings.FindingRules;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which files are one job, and which rank each is. */
class WhoIsWhoTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "[TP0%d] 90%<d, [TP0%d] 0",
        "[DP%d-TP0] 7, [DP%d-TP0] 0",
        "90%d, %d",
        "node%d/7, node%d/0",
        "7 (rank %d), 0 (rank %d)"
    })
    void aMergeGivesEachRankItsOwnLinks(String host, String device) throws IOException {
        Imported imported = new Imported(folder, merge(host, device));

        assertThat(imported.backward())
                .extracting(BackwardTimes::backwardBusyNs, BackwardTimes::gradientCount)
                .containsExactly(tuple(1_000_000L, 1), tuple(1_400_000L, 1));
    }

    @Test
    void aMergeBesideItsPartsAndAFrontEndAddNothing() throws IOException {
        merge("[TP0%d] 90%<d", "[TP0%d] %<d");
        for (int rank = 0; rank < 2; rank++) {
            work(GpuTrace.ofRank(rank, 2), rank, 3).writeTo(job("rank" + rank + ".json"));
        }
        new GpuTrace().op(MAIN, "aten::copy_", 0, 9).writeTo(job("server.json"));
        RunAnalysis run = RunAnalysis.of(new Imported(folder, folder.resolve("job")).run());

        assertThat(run.steps().rows()).hasSize(2);
        assertThat(run.steps().warnings()).extracting(Warning::code).contains("capture_repeated", "not_a_rank");
        assertThat(RankWaits.of(run, false).ranks())
                .extracting(rank -> rank.waits().causedNs())
                .containsExactly(400_000L, 0L);
    }

    @ParameterizedTest
    @CsvSource({"8, 0, 1", "3, 0, 2", "8, 50, 2"})
    void theCycleFoldersOfOneProcessAreOneRun(int laterStep, int otherProcess, int runs) throws IOException {
        for (int rank = 0; rank < 2; rank++) {
            work(GpuTrace.ofRank(rank, 2), rank, 3).writeTo(job("at_4/trace/rank" + rank + ".json"));
            GpuTrace later = GpuTrace.ofRank(rank, 2);
            later.host = String.valueOf(900 + rank + otherProcess);
            work(later, rank, laterStep).writeTo(job("at_9/trace/rank" + rank + ".json"));
        }

        assertThat(new Imported(folder, folder.resolve("job"))
                        .report.rows().stream().map(CaptureImport::run).distinct())
                .hasSize(runs);
    }

    @Test
    void aHeaderMayComeLongAfterTheEvents() throws IOException {
        for (int rank = 0; rank < 2; rank++) {
            GpuTrace trace = work(GpuTrace.ofRank(rank, 2), rank, 3);
            Captures.write(
                    job("t" + rank + ".json"),
                    "{\"traceEvents\":" + trace.events.json() + " ".repeat(600_000) + ","
                            + trace.header.replace('\'', '"') + "}");
        }

        assertThat(new Imported(folder, folder.resolve("job")).report.rows())
                .extracting(CaptureImport::run, CaptureImport::format, CaptureImport::rank, CaptureImport::device)
                .containsExactly(tuple("job", "kineto", 0, 0), tuple("job", "kineto", 1, 1));
    }

    @ParameterizedTest
    @EnumSource(
            value = Export.class,
            names = {"TEXT", "DB"})
    void anExportOfTwoRanksComesBackWithTheirFigures(Export export) throws IOException {
        Captures.SMALL.withRanks(2).withExport(export).writeTo(folder.resolve("job"));
        Imported original = new Imported(folder, folder.resolve("job"));
        Path file = folder.resolve("export.json");
        new TraceExport(original.run(), original.run().members(), null)
                .writeTo(file, TraceExport.Format.JSON, Progress.NONE);
        Imported again = new Imported(folder, file);

        assertThat(again.report.rows()).extracting(CaptureImport::rank).containsExactly(0, 1);
        assertThat(again.steps()).isNotEmpty().isEqualTo(original.steps());
        assertThat(again.backward())
                .extracting(BackwardTimes::tailNs)
                .isEqualTo(
                        original.backward().stream().map(BackwardTimes::tailNs).toList());
    }

    @Test
    void rolloutReplicasAreNumberedOnAndPairedWithinThemselves() throws IOException {
        for (int device = 0; device < 4; device++) {
            int late = device / 2 * 300;
            Trace trace = Trace.ascend()
                    .kernel("decode", 1_000, device < 2 ? 100 : 900)
                    .collective("hcom_allReduce__1_0_1", 2_000 + late, 900, 64)
                    .collective("hcom_allReduce__1_1_1", 4_000 + late, 900, 64);
            Path capture = job("agent_loop_rollout_replica_" + device / 2).resolve("w" + device + "_ascend_pt");
            trace.writeTo(capture.resolve("ASCEND_PROFILER_OUTPUT"));
            Captures.write(capture.resolve("profiler_info_" + device % 2 + ".json"), "{}");
        }
        Captures.write(
                Trace.ascend()
                        .kernel("train", 9_000, 5)
                        .writeTo(job("train/n_ascend_pt"))
                        .resolve("profiler_info_0.json"),
                "{}");
        Imported imported = new Imported(folder, folder.resolve("job"));
        RunFacts facts = new RunFacts(RunAnalysis.of(imported.run().unaligned()));

        assertThat(imported.report.rows())
                .extracting(CaptureImport::run)
                .hasSize(5)
                .containsOnly("job");
        assertThat(facts.waits().ranks())
                .extracting(
                        rank -> rank.rankCaptures().rank(), rank -> rank.waits().causedNs())
                .containsExactlyInAnyOrder(tuple(0, 0L), tuple(1, 0L), tuple(2, 0L), tuple(3, 0L));
        assertThat(FindingRules.of(facts))
                .filteredOn(finding -> finding.rule().equals("imbalance"))
                .singleElement()
                .extracting(finding -> finding.remedy().english())
                .asString()
                .contains("replicas");
    }

    private Path merge(String host, String device) throws IOException {
        List<String> events = new ArrayList<>();
        for (int rank = 0; rank < 2; rank++) {
            GpuTrace part = GpuTrace.ofRank(rank, 2);
            part.host = '"' + host.formatted(rank) + '"';
            part.device = '"' + device.formatted(rank) + '"';
            events.add(work(part, rank, 3).events.json().replaceAll("^.|.$", ""));
        }
        return Captures.write(job("merged.json"), new GpuTrace().json().replace("[]", events.toString()));
    }

    private static GpuTrace work(GpuTrace trace, int rank, int step) {
        int from = step * 10_000;
        return trace.step(step, from, 5_000)
                .gradient(from + 100, 900, from + 200, 1_000 + 400 * rank)
                .collective(AUTOGRAD, from + 110, "allreduce", 900, "0", from + 1_200 + 400 * rank, 900 - 400 * rank);
    }

    private Path job(String name) throws IOException {
        Files.createDirectories(folder.resolve("job").resolve(name).getParent());
        return folder.resolve("job").resolve(name);
    }
}
