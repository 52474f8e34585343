package dev.ridgeline.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    @TempDir
    Path folder;

    @Test
    void plantedFaultsAreFoundInOrderOfTheirCost() throws IOException {
        List<Finding> found =
                findingsOf(Path.of(System.getProperty("ridgeline.home"), "samples/captures/synthetic-verl"));

        assertThat(found)
                .filteredOn(finding -> finding.status() == Finding.Status.FOUND)
                .allMatch(finding -> finding.place() != null)
                .map(Finding::rule, finding -> finding.place().member().rank())
                .startsWith(tuple("straggler", 2), tuple("imbalance", 1));
        // Rank 2 gets its batch 30 ms late in each of two steps, and that time is promised once.
        assertThat(found.get(0).atStakeNs()).isCloseTo(60_000_000, withinPercentage(1));
        assertThat(found.get(1).headline().english()).contains("rollout_generate", "rank 1");
        // Three more passes of the four that the others run, in two steps.
        assertThat(found.get(1).atStakeNs()).isCloseTo(2 * 9_520_000L * 9 / 4, withinPercentage(1));
        assertThat(found.get(0).evidence().get(1).english()).contains("DataLoader");
        assertThat(found)
                .filteredOn(finding -> finding.rule().equals("host_bound"))
                .map(Finding::status)
                .containsExactly(Finding.Status.FINE);
    }

    @Test
    void anEvenJobIsFineAndALoneKernelTableCannotTell() throws IOException {
        DdpJob job = DdpJob.shipped().withSteps(2).withExport(Export.DB);
        job.withBucketEnds(job.answers().fusion().optimal().ends())
                .withCost(20_000, 0.05)
                .writeTo(folder.resolve("even"));
        Path table = Captures.write(
                folder.resolve("table/kernel_details.csv"), "Name,Start Time(us),Duration(us)\nk,1000,5\n");

        assertThat(findingsOf(folder.resolve("even")))
                .filteredOn(finding ->
                        !Set.of("host_bound", "memory_growth").contains(finding.rule()) && !finding.isUnchecked())
                .map(Finding::status)
                .hasSizeGreaterThan(7)
                .containsOnly(Finding.Status.FINE);
        assertThat(findingsOf(table))
                .filteredOn(finding -> !finding.rule().equals("incomplete_data"))
                .map(Finding::status)
                .hasSizeGreaterThan(5)
                .containsOnly(Finding.Status.CANNOT_TELL);
    }

    @ParameterizedTest
    @CsvSource({"40000, 15000000", "4000, 4000000"})
    void aSlowLinkIsNamedByItsGlobalRanksAndGainsAtMostWhatIsExposed(int exposedUs, long gainNs) throws IOException {
        Path capture = Trace.ascend()
                .kernel("k", 0, 100_000)
                .collective("hcom_allReduce__567_0_1", 100_000, exposedUs, 64)
                .writeTo(folder.resolve("capture"));
        String links = IntStream.rangeClosed(0, 4)
                .mapToObj(to -> "'0-%d': {'Transport Type': 'RDMA', 'Transit Size(MB)': 100.0, 'Transit Time(ms)': %d}"
                        .formatted(to, to == 3 ? 20 : 5))
                .collect(Collectors.joining(",", "{", "}"));
        Captures.write(
                capture.resolve("communication_matrix.json"),
                "{'step1': {'collective': {'allreduce-top1@1234567': %1$s, 'allreduce-total@1234567': %1$s}}}"
                        .formatted(links));
        Captures.write(capture.resolve("profiler_info_8.json"), "{}");
        Captures.write(
                capture.resolve("profiler_metadata.json"),
                "{'parallel_group_info': {'1234567': {'group_name': 'dp', 'global_ranks': [8, 16, 24, 32, 40]}}}");

        Finding first = findingsOf(capture).get(0);
        assertThat(first.headline().english()).contains("from rank 8 to rank 32", "25.0%");
        assertThat(first.atStakeNs()).isEqualTo(gainNs);
    }

    @Test
    void aCollectiveThatOneRankMissedDoesNotShiftThePairing() throws IOException {
        for (int rank = 0; rank < 2; rank++) {
            Trace trace = Trace.ascend();
            for (int index = 0; index < 6; index++) {
                int lateUs = rank * 100 * (index + 1);
                if (rank == 0 || index != 2) {
                    trace.collective(
                            "hcom_allReduce__001_%d_1".formatted(index + 7 * rank),
                            10_000 * index + lateUs,
                            1_000 - lateUs,
                            64);
                }
            }
            Captures.write(
                    trace.writeTo(folder.resolve("job/rank" + rank)).resolve("profiler_info_%d.json".formatted(rank)),
                    "{}");
        }

        assertThat(RankWaits.of(RunAnalysis.of(new Imported(folder, folder.resolve("job")).run()), false)
                        .ranks())
                .map(
                        rank -> rank.rankCaptures().rank(),
                        rank -> rank.waits().paired(),
                        rank -> rank.waits().causedNs())
                .containsExactly(tuple(1, 5, 1_800_000L), tuple(0, 5, 0L));
    }

    private List<Finding> findingsOf(Path source) throws IOException {
        RunAnalysis run = RunAnalysis.of(new Imported(folder, source).run());
        return FindingRules.of(new RunFacts(run));
    }
}
