package dev.ridgeline.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Temporary;
import dev.ridgeline.testing.Trace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of the step table and the phases, each on a trace small enough to work out by hand. */
class StepRulesTest {
    private static final String NODE = "autograd::engine::evaluate_function: MmBackward0";

    @TempDir
    Path folder;

    @Test
    void onlyKernelsComputeAndOnlyReceivesAreBubble() throws IOException {
        Trace trace = Trace.ascend()
                .task("MEMCPY_ASYNC", "PCIE_DMA_SQE", 0, 5)
                .kernel("Add", 10, 10)
                .task("Dropout", "DSA_SQE", 15, 10)
                .task("Conv2D12", "Other", 30, 1)
                .task("Other", "Other", 31, 4)
                .task("REDUCE_ASYNC_V2", "Other", 35, 4)
                .task("allreduceAicpuKernel", "AI_CPU", 40, 9)
                .task("Novel", "QUANTUM_CORE", 49, 1)
                .collective("hcom_receive__001_0_1", 20, 8, 1)
                .collective("hcom_batchSendRecv__001_1_1", 50, 10, 1);
        Imported imported = Imported.of(folder, trace);

        assertThat(imported.steps())
                .containsExactly(
                        new StepFigures(16_000, 18_000, 13_000, 5_000, 21_000, 42_000, 8_000, null, 0L, false, null));
        assertThat(imported.warningCodes()).contains("unknown_task_type", "no_step_markers", "no_host_ops");
    }

    @Test
    void aTaskFollowsItsHostOpAndAnUnlinkedOneItsWindow() throws IOException {
        Trace trace = Trace.ascend()
                .op(1, "ProfilerStep#1", 0, 100)
                .op(1, "ProfilerStep#2", 100, 100)
                .op(1, "a", 10, 1)
                .kernel("ranLate", 150, 10)
                .issues(1, 10, Trace.DEVICE, 150)
                .op(1, "b", 11, 1)
                .kernel("ranLater", 170, 10)
                .issues(1, 11, Trace.DEVICE, 170)
                .kernel("unlinked", 162, 3)
                .op(1, "c", 110, 1)
                .kernel("second", 190, 20)
                .issues(1, 110, Trace.DEVICE, 190)
                .op(1, "afterAllSteps", 200, 1)
                .kernel("outside", 220, 5)
                .issues(1, 200, Trace.DEVICE, 220);
        Imported imported = Imported.of(folder, trace);

        assertThat(imported.steps())
                .map(StepTimes::computingNs, StepTimes::preparingNs, StepTimes::gapNs)
                .containsExactly(tuple(23_000L, 150_000L, 10_000L), tuple(20_000L, 90_000L, 0L));
        assertThat(imported.warningCodes()).contains("tasks_outside_steps");
    }

    @Test
    void aReductionAfterBackwardCountsButNotOneInTheOptimizerOrAGather() throws IOException {
        Trace trace = Trace.ascend()
                .op(1, "ProfilerStep#1", 0, 1000)
                .op(2, NODE, 100, 10)
                .kernel("grad", 110, 50)
                .issues(2, 100, Trace.DEVICE, 110)
                .op(1, "scatter", 120, 1)
                .collective("hcom_reduceScatter__001_0_1", 140, 60, 8)
                .issues(1, 120, Trace.HCCL, 140)
                .op(1, "gather", 130, 1)
                .collective("hcom_allGather__001_1_1", 200, 50, 8)
                .issues(1, 130, Trace.HCCL, 200)
                .op(1, "Optimizer.step#SGD.step", 300, 50)
                .op(1, "norm", 310, 1)
                .collective("hcom_allReduce__001_2_1", 320, 5, 1)
                .issues(1, 310, Trace.HCCL, 320);

        assertThat(Imported.of(folder, trace).backward())
                .map(
                        BackwardTimes::gradientCommNs,
                        BackwardTimes::hiddenNs,
                        BackwardTimes::tailNs,
                        BackwardTimes::bucketBytes)
                .containsExactly(tuple(60_000L, 20_000L, 40_000L, List.of(32L)));
    }

    @Property(tries = 25, seed = "11")
    void unionsEqualACountOfMicroseconds(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Trace trace = Trace.ascend().op(2, NODE, 0, 1000);
        BitSet kernels = new BitSet();
        BitSet traffic = new BitSet();
        for (int task = 0; task < 30; task++) {
            int start = task * 13 % 30 * 10 + random.nextInt(10);
            int length = 1 + random.nextInt(25);
            boolean isKernel = task % 3 != 0;
            (isKernel ? kernels : traffic).set(start, start + length);
            trace.op(2, "op", task + 1, 1).issues(2, task + 1, isKernel ? Trace.DEVICE : Trace.HCCL, start);
            if (isKernel) {
                trace.kernel("k", start, length);
            } else {
                trace.collective("hcom_allReduce__001_" + task + "_1", start, length, 1);
            }
        }
        long both = kernels.stream().filter(traffic::get).count();
        long span =
                Math.max(kernels.length(), traffic.length()) - Math.min(kernels.nextSetBit(0), traffic.nextSetBit(0));

        try (Temporary temporary = Temporary.folder()) {
            Imported imported = Imported.of(temporary.path(), trace);
            assertThat(imported.steps())
                    .map(StepTimes::computingNs, StepTimes::communicationNs, StepTimes::overlappedNs, StepTimes::freeNs)
                    .containsExactly(tuple(
                            kernels.cardinality() * 1000L,
                            traffic.cardinality() * 1000L,
                            both * 1000,
                            (span - kernels.cardinality() - traffic.cardinality() + both) * 1000));
            assertThat(imported.backward().get(0).hiddenNs()).isEqualTo(both * 1000);
        }
    }

    @Test
    void savedResultsAreUsedUnlessTheyAreDamaged() throws IOException {
        Imported imported = Imported.of(folder, Trace.ascend().kernel("Add", 10, 10));
        Path saved = imported.capture(0).folder().resolve("results-steps-4.json.gz");

        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(saved)))) {
            Files.write(
                    saved,
                    Captures.gzip(new String(in.readAllBytes(), UTF_8)
                            .replace("10000", "777")
                            .getBytes(UTF_8)));
        }
        assertThat(imported.steps().get(0).computingNs()).isEqualTo(777);
        byte[] damaged = Files.readAllBytes(saved);
        damaged[damaged.length - 6] ^= 1;
        Files.write(saved, damaged);
        assertThat(imported.steps().get(0).computingNs()).isEqualTo(10_000);
    }
}
