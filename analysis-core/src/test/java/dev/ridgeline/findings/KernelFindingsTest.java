package dev.ridgeline.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.NpuTrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule on a synthetic step with its fault, whose price is worked out here, and on the nearest step without it. */
class KernelFindingsTest {
    @TempDir
    Path folder;

    /** @param script builds the faulty step for true */
    private record Case(String rule, double priceUs, BiConsumer<NpuTrace, Boolean> script) {
        @Override
        public String toString() {
            return rule + " " + priceUs;
        }
    }

    static Stream<Case> kernels() {
        return Stream.of(
                new Case(
                        "ai_cpu",
                        900,
                        (step, bad) -> step.kernel("aten::index", "Index", 900)
                                .with("Accelerator Core", bad ? "AI_CPU" : "AI_VECTOR_CORE")),
                new Case(
                        "ai_cpu",
                        40 * 21,
                        (step, bad) -> step.times(
                                40,
                                each -> each.kernel("aten::index", "Index", bad ? 21 : 20)
                                        .with("Accelerator Core", "AI_CPU"))),
                new Case("casts", 500, (step, bad) -> step.kernel("aten::to", "Cast", bad ? 500 : 100)),
                new Case(
                        "layout_changes",
                        700,
                        (step, bad) -> step.kernel("aten::conv2d", bad ? "TransData" : "Transpose", 700)),
                new Case(
                        "unused_cores",
                        1000 * (1 - 41 / 80.0),
                        (step, bad) -> step.kernel("aten::gelu", "Gelu", 1000).with("Block Dim", bad ? 41 : 80)),
                new Case(
                        "vector_kernels",
                        500,
                        (step, bad) -> step.kernel("aten::gelu", "Gelu", 1000)
                                .with("aiv_vec_ratio", 0.35)
                                .with("aiv_mte2_ratio", bad ? 0.1 : 0.85)),
                new Case(
                        "no_busy_pipe",
                        750,
                        (step, bad) -> step.cube("Conv3D", 1000, "8,8", "8,8").with("aic_mac_ratio", bad ? 0.2 : 0.85)),
                // The small product gives the rate: 10 us for 256 rows, 256 columns and an inner length of 256.
                new Case(
                        "cube_shapes",
                        1000 - 10 * 8 * 8 * 250 / 256.0,
                        (step, bad) -> step.cube("MatMulV2", 10, "256,256;256,256", "256,256")
                                .cube("MatMulV2", 1000, bad ? "2048,250;250,2048" : "2048,256;256,2048", "2048,2048")
                                .with("aic_mac_ratio", 0.5)),
                new Case(
                        "attention_shapes",
                        2000 - 100 * 16 * 80 / 128.0,
                        (step, bad) -> attention(attention(step, 256, 128, 100), 1024, bad ? 80 : 128, 2000)),
                new Case(
                        "slow_kernel",
                        4000,
                        (step, bad) -> step.cube("MatMulV2", 1000, "1024,4096;4096,2048", "1024,2048")
                                .cube("MatMulV3", bad ? 5000 : 1100, "4096,2048;2048,1024", "4096,1024")));
    }

    static Stream<Case> sequences() {
        return Stream.of(
                new Case(
                        "fused_api",
                        4 * 100,
                        (step, bad) -> operators(step, "pow", "mean", "add", bad ? "rsqrt" : "sigmoid", "mul")),
                new Case(
                        "fused_api",
                        3 * 100,
                        (step, bad) -> operators(step, "bmm", "div", bad ? "softmax" : "tanh", "bmm")),
                new Case(
                        "fused_api",
                        4 * 100,
                        (step, bad) -> operators(step, "mul", "neg", bad ? "cat" : "abs", "mul", "add")),
                new Case(
                        "fused_api",
                        3 * 100,
                        (step, bad) -> step.times(3, each -> operators(each, bad ? "silu" : "relu", "mul"))),
                new Case("fused_api", 10 * 100, (step, bad) -> {
                    step.events.op(1, "Optimizer.step#Adam.step", step.now - 9, 2000);
                    step.times(10, each -> operators(each, bad ? "lerp_" : "_foreach_lerp_", "addcdiv_"));
                }),
                new Case(
                        "fusible_sequence",
                        5 * 100,
                        (step, bad) -> step.times(
                                5,
                                each -> Stream.of("Exp", "Log")
                                        .forEach(type -> each.kernel("aten::x", type, 100)
                                                .with("aiv_vec_ratio", bad ? 0.1 : 0.9)
                                                .with("aiv_mte2_ratio", 0.85)))),
                new Case(
                        "sync_batch_norm",
                        21 * 50,
                        (step, bad) -> step.times(bad ? 21 : 20, each -> {
                            each.events.op(1, "SyncBatchNorm", each.now - 9, 40);
                            each.kernel("aten::batch_norm_stats", "Stats", 20).transfer("SDMA", 1024, 50);
                        })));
    }

    static Stream<Case> transfers() {
        return Stream.of(
                new Case(
                        "small_messages",
                        4 * (300 - 10),
                        (step, bad) -> step.times(bad ? 1 : 16, each -> each.transfer("RDMA", 10_000_000, 1000))
                                .times(4, each -> each.transfer("RDMA", 100_000, 300))),
                new Case(
                        "unaligned_messages",
                        900,
                        (step, bad) -> step.copy(20_480_000, 1000).copy(20_480_000 + (bad ? 4 : 512), 1900)),
                new Case(
                        "retransmission",
                        4_500_000 - 1000,
                        (step, bad) -> step.transfer("RDMA", 10_000_000, 1000)
                                .transfer("RDMA", bad ? 10_000_000 : 45_000_000_000L, 4_500_000)),
                new Case(
                        "contention",
                        1000,
                        (step, bad) -> step.transfer("SDMA", 20_000_000, 1000)
                                .transfer("SDMA", 20_000_000, 2000)
                                .idle(-1990)
                                .cube(bad ? "MatMulV2" : "Conv3D", 100, "8,8", "8,8")
                                .idle(1890)));
    }

    static Stream<Case> hosts() {
        return Stream.of(
                new Case(
                        "clock_drop",
                        2500,
                        (step, bad) -> step.clock(1000)
                                .healthy()
                                .clock(bad ? 750 : 960)
                                .healthy()
                                .clock(1000)),
                new Case(
                        "dynamic_shapes",
                        100 * 4,
                        (step, bad) -> step.times(
                                100,
                                each -> each.idle(10)
                                        .kernel("aten::index", "Index", 10)
                                        .with("OP State", bad ? "dynamic" : "static"))),
                new Case(
                        "compilation",
                        3000,
                        (step, bad) ->
                                step.idleInCall(bad ? "AscendCL@opCompile" : "AscendCL@aclopCompileAndExecute", 3000)),
                new Case(
                        "stream_syncs",
                        10 * 98,
                        (step, bad) -> step.times(bad ? 1 : 20, each -> each.kernel("aten::index", "Index", 10))
                                .times(
                                        10,
                                        each -> each.kernel("aten::index", "Index", 10)
                                                .idleInCall("AscendCL@aclrtSynchronizeStream", 100))),
                new Case(
                        "data_loader",
                        11_000,
                        (step, bad) -> step.idleInOp(
                                "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", bad ? 11_000 : 9_000)),
                new Case("garbage_collection", 1500, (step, bad) -> step.idleInOp("Python GC", bad ? 1500 : 900)),
                new Case("suspected_collection", 250_000, (step, bad) -> step.idle(bad ? 250_000 : 150_000)));
    }

    @ParameterizedTest
    @MethodSource({"kernels", "sequences", "transfers", "hosts"})
    void aRulePricesItsFaultAndSparesTheNearestSoundStep(Case given) throws IOException {
        Map<Boolean, List<Finding>> found = new HashMap<>();
        for (boolean bad : List.of(true, false)) {
            NpuTrace step = new NpuTrace().healthy();
            given.script.accept(step, bad);
            found.put(
                    bad,
                    findingsOf(step.healthy().writeTo(folder.resolve("job-" + bad)))
                            .filter(finding -> finding.rule().equals(given.rule))
                            .toList());
        }

        assertThat(found.get(false)).isEmpty();
        assertThat(found.get(true)).singleElement().satisfies(finding -> {
            assertThat(finding.status()).isEqualTo(Finding.Status.FOUND);
            assertThat(finding.atStakeNs() / 1000.0).isCloseTo(given.priceUs, withinPercentage(1));
            assertThat(finding.evidence()).isNotEmpty();
        });
    }

    @Test
    void aKernelIsPricedByOneRuleOnly() throws IOException {
        Path job = new NpuTrace()
                .healthy()
                .kernel("aten::to", "Cast", 1000)
                .with("Block Dim", 1)
                .with("aiv_vec_ratio", 0.1)
                .with("Accelerator Core", "AI_CPU")
                .writeTo(folder.resolve("job"));

        assertThat(findingsOf(job)
                        .filter(finding -> finding.atStakeNs() != null)
                        .map(Finding::rule))
                .containsExactly("ai_cpu");
    }

    @Test
    void withoutTheKernelTableTheRulesThatNeedItCannotTell() throws IOException {
        Path job = new NpuTrace().healthy().writeTo(folder.resolve("job"));
        Files.delete(job.resolve("kernel_details.csv"));

        assertThat(findingsOf(job)
                        .filter(finding -> finding.status() == Finding.Status.CANNOT_TELL)
                        .map(Finding::rule))
                .contains(
                        "cube_shapes",
                        "attention_shapes",
                        "unused_cores",
                        "vector_kernels",
                        "no_busy_pipe",
                        "dynamic_shapes",
                        "clock_drop");
    }

    @Test
    void aGpuIsNotAdvisedTheNpusOperators() throws IOException {
        GpuTrace trace = new GpuTrace().step(1, 0, 1000);
        List<String> operators = List.of("pow", "mean", "add", "rsqrt", "mul");
        IntStream.range(0, 5)
                .forEach(place -> trace.op(GpuTrace.MAIN, "aten::" + operators.get(place), 10 * place + 1, 8)
                        .kernel(GpuTrace.MAIN, 10 * place + 2, "elementwise", 100 * place + 50, 100));

        assertThat(findingsOf(trace.writeTo(folder.resolve("job/rank0.pt.trace.json")))
                        .filter(finding -> finding.rule().equals("fused_api")))
                .singleElement()
                .satisfies(finding -> assertThat(finding.remedy().english()).doesNotContain("npu"));
    }

    private static NpuTrace attention(NpuTrace step, int length, int headSize, int duration) {
        String tensor = "1,4," + length + "," + headSize;
        return step.cube(
                        "FlashAttentionScore",
                        duration,
                        String.join(";", tensor, tensor, tensor),
                        "1,4," + length + ",8;" + tensor)
                .with("Output Data Types", "FLOAT;FLOAT16");
    }

    private static void operators(NpuTrace step, String... names) {
        Stream.of(names).forEach(name -> step.kernel("aten::" + name, "Vector_" + name, 100));
    }

    private Stream<Finding> findingsOf(Path job) throws IOException {
        return FindingRules.of(new RunFacts(RunAnalysis.of(new Imported(folder, job).run()))).stream();
    }
}
