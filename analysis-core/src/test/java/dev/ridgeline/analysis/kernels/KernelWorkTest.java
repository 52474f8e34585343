package dev.ridgeline.analysis.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.NpuTrace;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelWorkTest {
    @TempDir
    Path folder;

    /** The FLOPs are multiplied out from the layers' own sizes. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "MatMulV2 | 32,100;100,7;7 | 32,7 | ND;ND;ND | 2*32*7*100",
                "MatMulV3 | 100,32;7,100 | 32,7 | ND;ND | 2*32*7*100",
                "BatchMatMul | 5,3,32,100;5,3,100,7 | 5,3,32,7 | ND;ND | 2*15*32*7*100",
                "my_gemm | 4,2,16,16;64,48 | 32,48 | FRACTAL_NZ;ND | 2*32*48*64",
                "GroupedMatmul | 512,64;8,64,96 | 512,96 | ND;ND | 2*512*96*64",
                "Conv2D | 8,3,32,32;16,3,5,5;16 | 8,16,28,28 | NCHW;NCHW;ND | 2*8*28*28*16*3*5*5",
                "Conv2DBackpropInput | 4;16,3,5,5;8,16,28,28 | 8,3,32,32 | ND;NCHW;NCHW | 2*8*28*28*16*3*5*5",
                "Conv2DBackpropFilterD | 8,3,32,32;8,16,28,28 | 16,3,5,5 | NCHW;NCHW | 2*8*28*28*16*3*5*5",
                "MatMulV2 | 32,100;99,7 | 32,7 | ND;ND |",
                "MatMulV2 | -1,100;100,7 | -1,7 | ND;ND |",
                "MatMulV2 | 9999999999,9999999999;9999999999,9 | 9999999999,9 | ND;ND |",
                "Gelu | 32,100 | 32,100 | ND |"
            })
    void flopsFollowTheShapesOrAreNull(String type, String inputs, String outputs, String formats, String product)
            throws IOException {
        NpuTrace step = new NpuTrace().cube(type, 100, inputs, outputs).with("Input Formats", formats);

        assertThat(totalsOf(step, null).get(0).work.flops())
                .isEqualTo(
                        product == null
                                ? null
                                : Stream.of(product.split("\\*"))
                                        .map(BigInteger::new)
                                        .reduce(BigInteger::multiply)
                                        .orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({"FlashAttentionScore, false, 4", "FlashAttentionScore, true, 2", "FlashAttentionScoreGrad, false, 10"})
    void attentionIsHalvedIfCausal(String type, boolean isCausal, long factor) throws IOException {
        String statistics = "2,4,256,8";
        NpuTrace step = new NpuTrace()
                .cube(
                        type,
                        100,
                        "256,2,512;128,2,512;128,2,512;" + statistics + (isCausal ? ";2048,2048" : ""),
                        statistics)
                .with("Input Data Types", "FLOAT16;FLOAT16;FLOAT16;FLOAT;BOOL")
                .with("Output Data Types", "FLOAT");

        assertThat(totalsOf(step, null).get(0).work.flops()).isEqualTo(factor * 2 * 4 * 256 * 128 * 128);
    }

    @Test
    void smallerValueHeadsTakeFewerFlops() throws IOException {
        NpuTrace step = new NpuTrace()
                .cube("FlashAttentionScore", 100, "1,16,512,192;1,16,512,192;1,16,512,128", "1,16,512,8")
                .with("Output Data Types", "FLOAT");

        assertThat(totalsOf(step, null).get(0).work.flops()).isEqualTo(2L * 16 * 512 * 512 * (192 + 128));
    }

    @ParameterizedTest
    @ValueSource(strings = {"200000", "200,000", "200 000", "200000.0"})
    void cyclesAreReadHoweverTheyAreGrouped(String cycles) throws IOException {
        NpuTrace step = new NpuTrace()
                .cube("MatMulV2", 10, "100,100;100,100", "100,100")
                .with("aic_total_cycles", cycles);

        assertThat(totalsOf(step, null).get(0).work.peakShare()).isCloseTo(0.2 / NpuTrace.PEAK_TFLOPS, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"FLOAT16, NO, 1", "FLOAT, YES, 2", "FLOAT, NO, 4", "INT8, NO, 0.5"})
    void theShareIsOfThePeakOfItsPrecision(String type, String hf32, double slower) throws IOException {
        NpuTrace step = new NpuTrace()
                .cube("MatMulV2", 1000, "2000,2000;2000,2000", "2000,2000")
                .with("Input Data Types", type + ";" + type)
                .with("HF32 Eligible", hf32);
        WorkTotals work = totalsOf(step, null).get(0).work;

        assertThat(work.tflops()).isEqualTo(16);
        assertThat(work.peakShare()).isCloseTo(16 * slower / NpuTrace.PEAK_TFLOPS, within(1e-9));
        assertThat(work.ratios.bound()).isEqualTo(Pipe.Bound.CUBE);
    }

    @ParameterizedTest
    @CsvSource({",", "32, 0.5", "8,"})
    void withoutCountersOnlyAPossibleStatedPeakGivesAShare(Double stated, Double share) throws IOException {
        NpuTrace step = new NpuTrace()
                .cube("MatMulV2", 1000, "2000,2000;2000,2000", "2000,2000")
                .with("aic_total_cycles", 0);

        assertThat(totalsOf(step, stated).get(0).work.peakShare()).isEqualTo(share);
    }

    @Test
    void aStepsMfuCountsItsIdleTimeAndSaysWhatItCovers() throws IOException {
        RunAnalysis run = analysisOf(new NpuTrace()
                .cube("MatMulV2", 1000, "2000,2000;2000,2000", "2000,2000")
                .idle(2000)
                .kernel("aten::gelu", "Gelu", 1000)
                .writeTo(folder.resolve("job")));
        StepRow<StepTimes> step = run.steps().rows().get(0);
        StepWork.Figures work = new StepWork(List.of(run), 32.0).of(step);

        assertThat(work.flops()).isEqualTo(16_000_000_000L);
        assertThat(work.covered()).isEqualTo(0.5);
        assertThat(work.mfu())
                .isCloseTo(500_000.0 / step.figures().stepNs(), within(1e-9))
                .isLessThanOrEqualTo(0.125);
    }

    @Test
    void aBackwardKernelAndItsGradientBelongToTheModuleOfTheForwardOp() throws IOException {
        GpuTrace trace = new GpuTrace().step(1, 0, 1000).frame(GpuTrace.MAIN, "nn.Module: Net_0", 5, 90);
        for (int layer = 0; layer < 2; layer++) {
            int forward = 10 + 40 * layer;
            int backward = 300 - 100 * layer;
            trace.frame(GpuTrace.MAIN, "nn.Module: Linear_" + layer, forward, 30)
                    .numbered(GpuTrace.MAIN, "aten::mm", layer, forward + 2, 20)
                    .kernel(GpuTrace.MAIN, forward + 5, "gemm", forward + 10, 10 + layer)
                    .numbered(
                            GpuTrace.AUTOGRAD, "autograd::engine::evaluate_function: MmBackward0", layer, backward, 20)
                    .kernel(GpuTrace.AUTOGRAD, backward + 5, "dgrad", backward + 10, 30 + layer)
                    .op(GpuTrace.AUTOGRAD, "torch::autograd::AccumulateGrad", backward + 30, 5);
        }
        RunAnalysis run = analysisOf(trace.writeTo(folder.resolve("job/rank0.pt.trace.json")));

        assertThat(ModuleTimes.of(run, Set.of()).rows())
                .extracting(module -> module.name, ModuleTimes::forwardNs, ModuleTimes::backwardNs)
                .containsExactly(
                        tuple("Net_0", 21_000L, 61_000L),
                        tuple("Linear_1", 11_000L, 31_000L),
                        tuple("Linear_0", 10_000L, 30_000L));
        assertThat(ModuleTimes.instancesOf(run, Set.of(), "Linear_0")
                        .durationsNs()
                        .toLongArray())
                .containsExactly(10_000L, 30_000L);
        assertThat(run.gradients().rows())
                .map(new GradientModules(run)::ofGradient)
                .containsExactly("Linear_1", "Linear_0");
    }

    private List<KernelTotal> totalsOf(NpuTrace step, Double statedTflops) throws IOException {
        return KernelTotals.measured(
                        analysisOf(step.writeTo(folder.resolve("job"))),
                        KernelTotals.Grouping.TYPE,
                        Set.of(),
                        statedTflops)
                .report()
                .rows();
    }

    private RunAnalysis analysisOf(Path job) throws IOException {
        return RunAnalysis.of(new Imported(folder, job).run());
    }
}
