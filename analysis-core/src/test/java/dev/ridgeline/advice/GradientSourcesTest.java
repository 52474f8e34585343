package dev.ridgeline.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way of sending gradients, on a step small enough to work out by hand. Times are microseconds. */
class GradientSourcesTest {
    private static final String NODE = "autograd::engine::evaluate_function: MmBackward0";

    @TempDir
    Path folder;

    private final Trace trace = Trace.ascend().op(1, "ProfilerStep#1", 0, 100_000);
    private int hostUs = 1_000;
    private int sequence;

    @Test
    void payloadsGiveTheSizesWhereEachGradientHasItsOwnAllReduce() throws IOException {
        for (int index = 0; index < 3; index++) {
            backward(2_000 + 1_000 * index, 1_000)
                    .gradient(0, "")
                    .send("allReduce__001", 3_000 + 1_000 * index, 100 + 100 * index, 1_000L << (3 * index), "FP32");
        }
        Imported imported = Imported.of(folder, trace);

        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(row -> row.figures().bytes())
                .containsExactly(4_000L, 32_000L, 256_000L);
        assertThat(imported.ask(Ridgeline::fusion).rows().get(0).ends()).containsExactly(0, 1, 2);
    }

    @Test
    void aLoopOverTheParametersAfterBackwardIsReplayedWithoutOverlap() throws IOException {
        IntStream.range(0, 8)
                .forEach(index -> backward(2_000 + 1_000 * index, 1_000).gradient(0, ""));
        for (int index = 0; index < 8; index++) {
            sendFromMain(
                    "allReduce__001", 10_000 + 1_000 * index, 100 + 100 * (8 - index), 10_000L * (8 - index), "FP32");
        }
        Imported imported = Imported.of(folder, trace);
        FusionAdvice advice = imported.ask(Ridgeline::fusion);

        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(row -> row.figures().bytes())
                .startsWith(40_000L, 80_000L)
                .endsWith(320_000L);
        assertThat(advice.rows().get(0).tailNs()).isEqualTo(8 * 100_000 + 36 * 100_000);
        assertThat(advice.verdict()).isEqualTo(Verdict.IMPROVES);
        assertThat(advice.warnings()).map(Warning::code).contains("not_overlapped");
    }

    @Test
    void theTimeOfBlockingCollectivesIsTakenOutOfTheReadyTimes() throws IOException {
        backward(2_000, 1_000).gradient(1_000, "float").send("allReduce__001", 3_000, 500, 1_000, "FP32");
        backward(3_500, 1_000).gradient(9_000, "float").send("allReduce__001", 4_500, 900, 9_000, "FP32");
        backward(5_400, 1_000).gradient(1_000, "float").send("allReduce__001", 6_400, 500, 1_000, "FP32");
        FusionResult advice = (FusionResult) Imported.of(folder, trace).ask(Ridgeline::fusion);

        assertThat(advice.solved().typical().readyTimes()).containsExactly(1_000_000, 2_000_000, 3_000_000);
        assertThat(advice.warnings())
                .filteredOn(warning -> warning.code().equals("blocking_collectives"))
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .contains("1.400 ms");
    }

    @Test
    void shortCollectivesOnAHostBoundDeviceDoNotBlock() throws IOException {
        backward(2_000, 100).gradient(1_000, "float").send("allReduce__001", 2_100, 50, 1_000, "FP32");
        backward(4_000, 100).gradient(9_000, "float").send("allReduce__001", 4_100, 90, 9_000, "FP32");

        assertThat(((FusionResult) Imported.of(folder, trace).ask(Ridgeline::fusion))
                        .solved()
                        .typical()
                        .readyTimes())
                .containsExactly(100_000, 2_100_000);
    }

    @Test
    void onlyTheDataParallelGroupCountsAndItsShardsAreScaledToTheGradients() throws IOException {
        // The names end in the last digits of the groups' hashes: 691 for group_name_7.
        backward(2_000, 1_000).gradient(8_000, "float").send("allReduce__692", 3_000, 50, 777, "FP32");
        backward(3_050, 1_000).gradient(64_000, "float").send("reduceScatter__691", 4_050, 460, 9_000, "FP32");
        Path capture = trace.writeTo(folder.resolve("capture"));
        Captures.write(capture.resolve("profiler_info_0.json"), "{}");
        Captures.write(capture.resolve("profiler_metadata.json"), """
            {"parallel_group_info": {"group_name_7": {"group_name": "dp_cp", "global_ranks": [0, 2]},
            "1234567692": {"group_name": "tp", "global_ranks": [0, 1]}}}""");
        Imported imported = new Imported(folder, capture);
        FusionResult advice = (FusionResult) imported.ask(Ridgeline::fusion);

        assertThat(imported.backward().get(0).bucketBytes()).containsExactly(36_000L);
        assertThat(advice.rows().get(0).tailNs()).isEqualTo(460_000);
        assertThat(advice.warnings()).map(Warning::code).contains("payload_scaled");
    }

    @Test
    void withoutGroupNamesAReductionThatForwardAlsoMakesIsOfActivations() throws IOException {
        sendFromMain("allReduce__002", 1_100, 50, 4_096, "FP32");
        backward(2_000, 1_000)
                .send("allReduce__002", 3_000, 50, 4_096, "FP32")
                .gradient(500, "float")
                .send("allReduce__001", 3_050, 70, 500, "FP32");

        assertThat(Imported.of(folder, trace).backward().get(0).bucketBytes()).containsExactly(2_000L);
    }

    @Test
    void alternatingTypesEachHaveTheirOwnBuckets() throws IOException {
        backward(2_000, 1_000).gradient(100, "float").gradient(50_000, "c10::Half");
        backward(3_000, 1_000)
                .gradient(200, "float")
                .gradient(70_000, "c10::Half")
                .send("allReduce__001", 4_000, 340, 120_000, "FP16")
                .send("allReduce__001", 4_340, 101, 300, "FP32");
        FusionResult advice = (FusionResult) Imported.of(folder, trace).ask(Ridgeline::fusion);

        assertThat(advice.plan("current").orElseThrow().ends()).containsExactly(2, 3);
        assertThat(advice.plan("current").orElseThrow().bucketBytes()).containsExactly(1_200L, 240_000L);
        assertThat(advice.plan("recommended").orElseThrow().bucketBytes())
                .containsExactly(400L, 100_000L, 800L, 140_000L);
        assertThat(advice.warnings())
                .map(Warning::code)
                .contains("interleaved_types")
                .doesNotContain("bucket_order");
    }

    @Test
    void withoutSizesItSaysWhatMergingWouldDo() throws IOException {
        backward(2_000, 1_000).gradient(0, "").gradient(0, "").send("allReduce__001", 3_000, 1_010, 2_500, "FP32");
        backward(3_000, 10).gradient(0, "").gradient(0, "").send("allReduce__001", 4_010, 1_100, 25_000, "FP32");
        FusionAdvice advice = Imported.of(folder, trace).ask(Ridgeline::fusion);

        assertThat(advice.verdict()).isEqualTo(Verdict.NEEDS_GRADIENTS);
        assertThat(advice.explanation())
                .contains("Merging them into 1 (buckets 0-1) is predicted to gain 990.000 µs", "record_shapes");
    }

    @Test
    void aSlowFirstStepIsWarmUp() throws IOException {
        for (int step = 2; step <= 4; step++) {
            trace.op(1, "ProfilerStep#" + step, step * 100_000, 100_000);
            hostUs = step * 100_000 + 10;
            int lengthUs = step == 2 ? 50_000 : 1_000;
            backward(hostUs + 500, lengthUs)
                    .gradient(1_000, "float")
                    .send("allReduce__001", hostUs + 500 + lengthUs, 300, 1_000, "FP32");
            trace.op(1, "forward", step * 100_000 + 1, 1)
                    .kernel("forward", step * 100_000 + 5, 5)
                    .issues(1, step * 100_000 + 1, Trace.DEVICE, step * 100_000 + 5);
        }
        FusionResult advice = (FusionResult) Imported.of(folder, trace).ask(Ridgeline::fusion);

        assertThat(advice.solved().byStep()).containsExactly(new long[] {1_000_000}, new long[] {1_000_000});
        assertThat(advice.warnings()).map(Warning::code).contains("warm_up");
    }

    @Test
    void aLateRankIsNamedOnASkewedClockToo() throws IOException {
        DdpJob.shipped()
                .withRanks(3)
                .withSteps(3)
                .withLateRank(2, 40_000_000)
                .withClockSkew(1, 600_000_000_000L)
                .writeTo(folder.resolve("job"));
        FusionResult advice = (FusionResult) new Imported(folder, folder.resolve("job")).ask(Ridgeline::fusion);

        assertThat(advice.verdict()).isEqualTo(Verdict.NOT_THE_BOTTLENECK);
        assertThat(advice.explanation()).contains("Rank 2 comes last in 3 of 3 steps");
    }

    private GradientSourcesTest backward(int kernelUs, int durationUs) {
        trace.op(2, NODE, hostUs, 5).kernel("grad", kernelUs, durationUs).issues(2, hostUs, Trace.DEVICE, kernelUs);
        hostUs += 10;
        return this;
    }

    /** No elements means that shapes were not recorded. */
    private GradientSourcesTest gradient(int elements, String type) {
        trace.op(2, NODE, hostUs, 5)
                .raw(
                        "{'ph':'X','cat':'cpu_op','name':'torch::autograd::AccumulateGrad','pid':1,'tid':2,'ts':'%d','dur':2,'args':{%s}}",
                        hostUs + 1,
                        elements == 0 ? "" : "\"Input Dims\":\"%d\",\"Input type\":\"%s\"".formatted(elements, type));
        hostUs += 10;
        return this;
    }

    private GradientSourcesTest send(String kind, int startUs, int durationUs, long elements, String type) {
        trace.op(2, NODE, hostUs, 5).issues(2, hostUs, Trace.HCCL, startUs);
        return collective(kind, startUs, durationUs, elements, type);
    }

    private void sendFromMain(String kind, int startUs, int durationUs, long elements, String type) {
        trace.op(1, "c10d::allreduce_", hostUs, 5).issues(1, hostUs, Trace.HCCL, startUs);
        collective(kind, startUs, durationUs, elements, type);
    }

    private GradientSourcesTest collective(String kind, int startUs, int durationUs, long elements, String type) {
        trace.raw(
                "{'name':'hcom_%s_%d_1','pid':3,'tid':0,'ts':'%d','dur':%d,'args':{'data_type':'%s','count':%d},'ph':'X'}",
                kind, sequence++, startUs, durationUs, type, elements);
        hostUs += 10;
        return this;
    }
}
