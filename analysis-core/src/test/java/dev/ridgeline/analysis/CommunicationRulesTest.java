package dev.ridgeline.analysis;

import static dev.ridgeline.testing.GpuTrace.AUTOGRAD;
import static dev.ridgeline.testing.GpuTrace.MAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.FindingRules;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.read.table.KernelMapFile;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is communication, and which of it carries gradients. Backward runs from 1,000 to 3,000. */
class CommunicationRulesTest {
    @TempDir
    Path folder;

    private final GpuTrace trace = GpuTrace.ofRank(0, 4).step(1, 0, 9_000).kernel(MAIN, 10, "forward", 100, 800);

    @Test
    void aLastBucketAfterBackwardCountsAndStatisticsDoNot() throws IOException {
        trace.gradient(100, 7_000, 1_000, 1_000)
                .collective(AUTOGRAD, 110, "allreduce", 7_000, "0", 2_000, 300)
                .gradient(200, 5_000, 2_000, 1_000)
                .collective(AUTOGRAD, 202, "allreduce", 512, "0", 2_400, 20)
                .collective(MAIN, 300, "allreduce", 5_000, "0", 3_000, 700)
                .collective(MAIN, 310, "allreduce", 1, "0", 4_000, 50);

        assertThat(backward())
                .extracting(BackwardTimes::bucketBytes, BackwardTimes::tailNs)
                .containsExactly(List.of(28_000L, 20_000L), 700_000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 6_000, 6_003})
    void aShardedOptimizersReduceScatterCountsWhetherOrNotSizesAddUp(int floats) throws IOException {
        trace.gradient(100, floats, 1_000, 2_000)
                .op(MAIN, "Optimizer.step#Sharded.step", 400, 100)
                .collective(MAIN, 410, "_reduce_scatter_base", 6_000, "0", 3_100, 400)
                .collective(MAIN, 420, "allreduce", 1, "0", 3_600, 10)
                .collective(MAIN, 430, "_allgather_base", 1_500, "0", 4_000, 900);

        assertThat(backward())
                .extracting(BackwardTimes::gradientCommNs, BackwardTimes::tailNs)
                .containsExactly(400_000L, 500_000L);
    }

    @Test
    void fsdpsRootIsReducedOutsideAnyNodeAndItsAdviceIsNoSetting() throws IOException {
        trace.gradient(100, 9_000, 1_000, 1_000)
                .op(AUTOGRAD, "FSDP::post_backward_reduce (a)", 109, 8)
                .collective(AUTOGRAD, 110, "_reduce_scatter_base", 9_004, "0", 2_000, 300)
                .gradient(200, 9_000, 2_000, 1_000)
                .collective(AUTOGRAD, 260, "_reduce_scatter_base", 9_004, "0", 3_000, 300);

        assertThat(backward().tailNs()).isEqualTo(300_000);
        assertThat(imported().ask(Ridgeline::fusion).warnings())
                .extracting(Warning::code)
                .contains("sharded_by_module");
    }

    @Test
    void hybridShardingReducesEachShardAgain() throws IOException {
        trace.gradient(100, 8_000, 1_000, 2_000)
                .collective(AUTOGRAD, 110, "_reduce_scatter_base", 8_000, "1", 3_000, 300)
                .collective(AUTOGRAD, 115, "allreduce", 2_000, "2", 3_300, 600);

        assertThat(backward().tailNs()).isEqualTo(900_000);
    }

    @Test
    void otherCollectivesOfABucketsSizeNeitherHideNorReplaceIt() throws IOException {
        trace.collective(MAIN, 20, "allreduce", 7_000, "0", 900, 50)
                .gradient(100, 7_000, 1_000, 1_000)
                .collective(AUTOGRAD, 110, "allreduce", 7_000, "0", 2_000, 300)
                .gradient(200, 5_000, 2_000, 1_000)
                .collective(AUTOGRAD, 210, "allreduce", 5_000, "0", 3_000, 200)
                .collective(MAIN, 300, "allreduce", 5_000, "9", 4_000, 900);

        assertThat(backward())
                .extracting(BackwardTimes::bucketBytes, BackwardTimes::tailNs)
                .containsExactly(List.of(28_000L, 20_000L), 200_000L);
    }

    @Test
    void withoutSizesAFlagAndAnotherGroupsMetricAreLeftOut() throws IOException {
        trace.gradient(100, 0, 1_000, 1_000)
                .gradient(200, 0, 2_000, 1_000)
                .collective(AUTOGRAD, 210, "allreduce", 5_000, "0", 3_000, 200)
                .collective(AUTOGRAD, 215, "allreduce", 1, "0", 3_300, 20)
                .collective(MAIN, 300, "allreduce", 2_048, "9", 4_000, 900);

        assertThat(backward().bucketBytes()).containsExactly(20_000L);
        assertThat(imported().warningCodes()).contains("gradients_unsure");
    }

    @Test
    void withoutSizesBatchStatisticsAreKnownByTheirOpAndADoubtIsSaid() throws IOException {
        trace.gradient(100, 0, 1_000, 2_000)
                .op(AUTOGRAD, "SyncBatchNormBackward", 102, 3)
                .collective(AUTOGRAD, 102, "allreduce", 4_096, "0", 1_200, 30)
                .collective(AUTOGRAD, 110, "allreduce", 50_000, "0", 3_000, 300)
                .op(MAIN, "Optimizer.step#Lamb.step", 400, 100)
                .collective(MAIN, 410, "allreduce", 800, "0", 3_500, 30);

        assertThat(backward().bucketBytes()).containsExactly(200_000L);
        assertThat(imported().warningCodes()).contains("gradients_unsure");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "void sglang::cross_device_reduce_2stage<half, 8>(int)|true",
                "mscclKernel_Sum_float_LL|true",
                "void two_shot_all_reduce_kernel<4>()|true",
                "void deep_ep::internode_ll::combine<false>(void*)|true",
                "void deep_ep::layout::get_dispatch_layout<256>()|false",
                "void softmax<cub::BlockAllReduce>(float*)|false",
                "triton_poi_fused_add_all_reduce_3|false",
                "moe_combine_kernel|false"
            })
    void aKernelsFunctionNameTellsWhetherItCommunicates(String name, boolean communicates) throws IOException {
        trace.kernel(MAIN, 20, name, 1_000, 70);

        assertThat(imported().steps().get(0).communicationNs()).isEqualTo(communicates ? 70_000 : 0);
        assertThat(imported().warningCodes().contains("no_communication")).isEqualTo(!communicates);
    }

    @Test
    void soDoItsArgumentsAndTheCallThatLaunchedIt() throws IOException {
        trace.gradient(100, 0, 1_000, 2_000)
                .op(AUTOGRAD, "nccl:all_reduce", 108, 10)
                .kernel(AUTOGRAD, 109, "void at::native::fill()", 2_990, 10)
                .kernel(AUTOGRAD, 112, "vendor_ring", 3_000, 300)
                .task(MAIN, 500, 2, "vendor_tree", 5_000, 40, ",'Collective name':'broadcast'");

        assertThat(backward().tailNs()).isEqualTo(300_000);
        assertThat(imported().steps().get(0).communicationNs()).isEqualTo(340_000);
    }

    @Test
    void theUsersMapHasTheLastWord() throws IOException {
        trace.gradient(100, 0, 1_000, 2_000)
                .kernel(AUTOGRAD, 112, "ours_v2", 3_000, 300)
                .kernel(MAIN, 600, "my_all_gather_gemm", 6_000, 50);
        StoredRun run = imported().run();
        KernelMap map = KernelMapFile.read(
                Captures.write(folder.resolve("map.txt"), "{\"ours*\": \"All-Reduce\", \"*gemm\": \"computing\"}"));
        RunAnalysis mapped = RunAnalysis.of(run.withKernelMap(map));

        assertThat(mapped.steps().rows().get(0).figures().communicationNs()).isEqualTo(300_000);
        assertThat(mapped.backward().rows().get(0).figures().tailNs()).isEqualTo(300_000);
        assertThat(RunAnalysis.of(run).steps().rows().get(0).figures().communicationNs())
                .isEqualTo(50_000);
        assertThatThrownBy(() -> KernelMapFile.read(Captures.write(folder.resolve("bad.txt"), "{\"a\": \"fast\"}")))
                .hasMessageContainingAll("bad.txt", "'fast'", "reduce_scatter");
    }

    @Test
    void adviceNamesTheSettingsOfTheProfilerThatWasUsed() throws IOException {
        RunFacts facts = new RunFacts(RunAnalysis.of(imported().run()));

        assertThat(FindingRules.of(facts).toString() + facts.advice().explanation() + facts.warnings())
                .contains("Record")
                .doesNotContain("profiler_level", "NPU", "trace_view");
    }

    private BackwardTimes backward() throws IOException {
        return imported().backward().get(0);
    }

    private Imported imported() throws IOException {
        return new Imported(folder, trace.writeTo(folder.resolve("trace.json")));
    }
}
