package dev.ridgeline.analysis.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.pipeline.Schedule;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.FindingRules;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Kineto's traces say of groups, sends and sharding. */
class GpuGroupsTest {
    private static final int MAIN = GpuTrace.MAIN;

    private static final String PIPELINE =
            ",'Process Group Name':'2','Process Group Description':'PIPELINE_MODEL_PARALLEL_GROUP','Process Group Ranks':'[0, 1, 2]'";

    @TempDir
    Path folder;

    @Test
    void anAllToAllInTheSendKernelIsNoPipelineWait() throws IOException {
        RunAnalysis run = runOf(2, (rank, trace) -> {
            send(trace, "all_to_allv", "0", 100 + 400 * rank, 500 - 400 * rank);
            send(trace, rank == 0 ? "send" : "recv", "1", rank == 0 ? 1_900 : 1_000, rank == 0 ? 100 : 1_000);
            trace.kernel(MAIN, 20, "beside", 1_200, 250);
        });

        // The receiver waits 900, of which 250 are beside a kernel.
        assertThat(PipelineWaits.stepsOf(run).rows())
                .map(row -> row.figures().pipelineWaitNs())
                .containsExactly(0L, 650_000L);
    }

    @Test
    void groupsThatShareANameAreToldApartByTheirRanks() throws IOException {
        RunAnalysis run = runOf(
                4,
                (rank, trace) -> trace.task(
                        MAIN,
                        10,
                        2,
                        "ncclDevKernel_AllReduce",
                        100 + 10 * rank,
                        200 - 10 * rank,
                        ",'Process Group Name':'7','Process Group Description':'mesh_tp','Process Group Ranks':'[%d, %d]'"
                                .formatted(rank / 2 * 2, rank / 2 * 2 + 1)));

        assertThat(GroupAnalysis.of(new JobCollectives(run)).groups())
                .map(
                        group -> group.group.ranks,
                        GroupTraffic::axis,
                        group -> group.total.transferNs(),
                        group -> group.total.waitNs())
                .containsExactly(
                        tuple(List.of(0, 1), ParallelAxis.TENSOR, 190_000L, 5_000L),
                        tuple(List.of(2, 3), ParallelAxis.TENSOR, 170_000L, 5_000L));
    }

    @Test
    void fsdpsGathersAndScattersEachHaveTheirHiddenAndExposedTime() throws IOException {
        RunAnalysis run = runOf(
                2,
                (rank, trace) -> trace.collective(MAIN, 10, "_allgather_base", 50_000, "0", 100, 300)
                        .kernel(MAIN, 20, "forward", 400, 600)
                        .collective(MAIN, 30, "_allgather_base", 50_000, "0", 800, 300)
                        .gradient(100, 100_000, 1_100, 500)
                        .collective(GpuTrace.AUTOGRAD, 110, "_reduce_scatter_base", 100_000, "0", 1_550, 450));

        assertThat(GroupAnalysis.of(new JobCollectives(run)).groups().get(0).operations())
                .map(
                        GroupTraffic.Operation::content,
                        each -> each.traffic().hiddenNs(),
                        each -> each.traffic().exposedNs(),
                        each -> each.traffic().messageBytes())
                .containsExactly(
                        tuple(GroupTraffic.Content.PARAMETERS, 200_000L, 400_000L, 800_000L),
                        tuple(GroupTraffic.Content.GRADIENTS, 50_000L, 400_000L, 400_000L));
        assertThat(FindingRules.of(new RunFacts(run)))
                .filteredOn(finding -> finding.rule().equals("exposed_parameters"))
                .map(Finding::atStakeNs)
                .containsExactly(400_000L);
    }

    @Test
    void replicasThatSendAtOneTimeInOneGroupAreNotPairedAtRandom() throws IOException {
        RunAnalysis run = runOf(4, (rank, trace) -> {
            trace.collective(MAIN, 10, "allreduce", 8, "0", 100, 50);
            send(trace, rank < 2 ? "send" : "recv", "0", 1_000, 100);
            // Now the two pipelines are apart.
            send(trace, rank < 2 ? "send" : "recv", "0", 5_000 + 200 * (rank % 2), 100);
        });
        JobCollectives job = new JobCollectives(run);

        assertThat(CollectiveArrivals.allOf(job, GroupAnalysis.of(job).groups()))
                .filteredOn(call -> call.ranks.size() == 2)
                .map(call -> call.ranks)
                .containsExactly(List.of(0, 2), List.of(1, 3));
    }

    @Test
    void anInterleavedPipelineHasFewerMicroBatchesThanMessages() throws IOException {
        // Three stages hold two chunks each. One micro-batch goes round twice and back.
        int[] route = {0, 1, 2, 0, 1, 2, 1, 0, 2, 1, 0};
        RunAnalysis run = runOf(
                3,
                (rank, trace) -> IntStream.range(1, route.length)
                        .filter(hop -> route[hop - 1] == rank || route[hop] == rank)
                        .forEach(hop -> trace.task(
                                MAIN,
                                10 * hop,
                                2,
                                "ncclDevKernel_SendRecv",
                                2_000 * hop - (route[hop] == rank ? 1_500 : 100),
                                route[hop] == rank ? 1_500 : 100,
                                (",'Collective name':'%s'" + PIPELINE)
                                        .formatted(route[hop] == rank ? "recv" : "send"))));

        assertThat(PipelineAnalysis.of(new JobCollectives(run)).rows())
                .hasSize(3)
                .allMatch(row -> new Schedule(Schedule.Kind.INTERLEAVED, 3, 1, 2)
                        .equals(row.figures().schedule()));
    }

    private static void send(GpuTrace trace, String kind, String group, int start, int duration) {
        trace.task(
                MAIN,
                start / 100,
                1,
                "ncclDevKernel_SendRecv",
                start,
                duration,
                ",'Collective name':'%s','Process Group Name':'%s'".formatted(kind, group));
    }

    private RunAnalysis runOf(int ranks, BiConsumer<Integer, GpuTrace> events) throws IOException {
        for (int rank = 0; rank < ranks; rank++) {
            GpuTrace trace = GpuTrace.ofRank(rank, ranks).step(1, 0, 30_000);
            events.accept(rank, trace);
            trace.writeTo(folder.resolve("job/rank" + rank + ".json"));
        }
        return RunAnalysis.of(new Imported(folder, folder.resolve("job")).run());
    }
}
