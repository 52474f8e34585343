package dev.ridgeline.analysis.iterations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.InferredStep;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.testing.GpuTrace;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Temporary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic language models that serve requests, with no step markers. */
class StepInferenceTest {
    /** What a kernel's name gives away. */
    enum Hints {
        ATTENTION,
        TOKEN_CHOICE,
        NONE
    }

    @Property(tries = 25, seed = "19")
    void iterationsAndTheirPhasesAreFound(
            @ForAll @IntRange(min = 2, max = 12) int layers,
            @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 3, max = 15) Integer> decodes,
            @ForAll Hints hints,
            @ForAll boolean linked)
            throws IOException {
        try (Temporary temporary = Temporary.folder()) {
            Path folder = temporary.path();
            GpuTrace trace = new GpuTrace();
            List<Boolean> prefills = decodes.stream()
                    .flatMap(count -> IntStream.rangeClosed(0, count).mapToObj(index -> index == 0))
                    .toList();
            List<Long> lengthsNs = new ArrayList<>();
            int time = 100;
            for (boolean prefill : prefills) {
                int start = time;
                for (String kernel : kernelsOf(layers, prefill, hints)) {
                    int duration = (10 + kernel.length()) * (prefill && !kernel.equals("argmax") ? 6 : 1);
                    if (linked) {
                        trace.kernel(GpuTrace.MAIN, time - 5, kernel, time, duration);
                    } else {
                        trace.unlinked(kernel, time, duration, "");
                    }
                    time += duration + 2;
                }
                time += 300;
                lengthsNs.add(1_000L * (time - start - (lengthsNs.size() + 1 == prefills.size() ? 302 : 0)));
            }

            List<StepRow<StepTimes>> steps = inferred(folder, trace.writeTo(folder.resolve("trace.json")))
                    .rows();

            assertThat(steps).map(row -> row.figures().stepNs()).isEqualTo(lengthsNs);
            assertThat(steps)
                    .map(row -> CaptureStep.of(row).id().inferred())
                    .isEqualTo(prefills.stream()
                            .map(prefill -> hints == Hints.NONE
                                    ? InferredStep.ITERATION
                                    : prefill ? InferredStep.PREFILL : InferredStep.DECODE)
                            .toList());
        }
    }

    @Test
    void latenciesAreTheMedianAndThe99thPercentile(@TempDir Path folder) throws IOException {
        GpuTrace trace = new GpuTrace();
        int time = 0;
        for (int token = 0; token <= 200; token++) {
            trace.unlinked(token == 0 ? "PromptFlashAttention" : "IncreFlashAttention", time, 10, "")
                    .unlinked("ArgMaxV2", time + 10, 10, "");
            time += 100 + token;
        }

        // The last decode has no gap and lasts 20. The others last 101 to 299.
        assertThat(PhaseLatency.allOf(inferred(folder, trace.writeTo(folder.resolve("trace.json")))
                        .rows()))
                .map(PhaseLatency::kind, PhaseLatency::count, PhaseLatency::medianNs, PhaseLatency::p99Ns)
                .containsExactly(
                        tuple(InferredStep.PREFILL, 1, 100_000L, 100_000L),
                        tuple(InferredStep.DECODE, 200, 199_500L, 297_000L));
    }

    @Test
    void kernelsInNoOrderStayOneStep(@TempDir Path folder) throws IOException {
        GpuTrace trace = new GpuTrace();
        Random random = new Random(3);
        IntStream.range(0, 2_000)
                .forEach(index ->
                        trace.unlinked("kernel" + random.nextInt(random.nextBoolean() ? 20 : 400), 20 * index, 10, ""));
        Report<StepRow<StepTimes>> steps = inferred(folder, trace.writeTo(folder.resolve("trace.json")));

        assertThat(steps.rows()).hasSize(1);
        assertThat(steps.warnings()).anyMatch(warning -> warning.message().contains("No iteration repeats"));
    }

    @Test
    void aModelThatRunsNoKernelJustOnceIsCutAtItsLongestPause(@TempDir Path folder) throws IOException {
        GpuTrace trace = new GpuTrace().unlinked("fill", 0, 5, "");
        IntStream.range(0, 6 * 7)
                .forEach(index -> trace.unlinked(
                        index % 7 % 2 == 0 ? "matmul" : "gelu", 10 + 500 * (index / 7) + 20 * (index % 7), 10, ""));

        assertThat(inferred(folder, trace.writeTo(folder.resolve("trace.json"))).rows())
                .map(row -> row.figures().computingNs() / 1_000)
                .containsExactly(75L, 70L, 70L, 70L, 70L, 70L);
    }

    @Test
    void aTrainingStepKeepsItsMicroBatchesTogether(@TempDir Path folder) throws IOException {
        DdpJob job =
                DdpJob.shipped().withRanks(1).withMicroBatches(3).withSteps(2).withHostRunningAhead(true);
        job.withStepMarkers(false).writeTo(folder.resolve("job"));

        assertThat(inferred(folder, folder.resolve("job")).rows())
                .map(row -> row.figures().computingNs())
                .isEqualTo(job.answers().steps().stream()
                        .map(StepAnswer::computingNs)
                        .toList());
    }

    @Test
    void onlyTheRolloutsOfAnRlJobAreCut(@TempDir Path folder) throws IOException {
        List<StepRow<StepTimes>> steps = inferred(
                        folder, Path.of(System.getProperty("ridgeline.home"), "samples/captures/synthetic-verl"))
                .rows();

        // In each of two RL steps, rank 1 generates in seven passes and rank 0 in four.
        assertThat(steps.stream()
                        .filter(row -> row.rank() < 2)
                        .collect(Collectors.groupingBy(row -> row.rank() + " " + row.role(), Collectors.counting())))
                .containsEntry("0 rollout_generate", 8L)
                .containsEntry("1 rollout_generate", 14L)
                .containsEntry("1 actor_update", 2L);
    }

    @Test
    void aRouterThatPicksExpertsMakesNoIterationsAndAPauseIsNoSlowToken(@TempDir Path folder) throws IOException {
        GpuTrace trace = new GpuTrace();
        int time = 100;
        for (int iteration = 0; iteration < 12; iteration++) {
            boolean prefill = iteration % 6 == 0;
            time += prefill ? 2_000_000 : 300;
            for (String kernel : kernelsOf(5, prefill, Hints.ATTENTION)) {
                trace.unlinked(kernel.equals("swiglu") ? "argmax" : kernel, time, 20, "");
                time += 22;
            }
        }

        assertThat(PhaseLatency.allOf(inferred(folder, trace.writeTo(folder.resolve("trace.json")))
                        .rows()))
                .map(phase -> phase.kind() + " " + phase.count() + " " + phase.p99Ns() / 1_000_000)
                .containsExactly("PREFILL 2 1", "DECODE 10 1");
    }

    @Test
    void aBatchThatDrainsHasNoPrefill(@TempDir Path folder) throws IOException {
        GpuTrace trace = new GpuTrace();
        int time = 100;
        for (int left = 20; left > 0; left--) {
            for (String kernel : kernelsOf(3, false, Hints.TOKEN_CHOICE)) {
                trace.unlinked(kernel, time, 100 + left * left / 2, "");
                time += 302;
            }
            time += 3_000;
        }

        assertThat(inferred(folder, trace.writeTo(folder.resolve("trace.json"))).rows())
                .hasSize(20)
                .allMatch(row -> CaptureStep.of(row).id().inferred() == InferredStep.ITERATION);
    }

    private static List<String> kernelsOf(int layers, boolean prefill, Hints hints) {
        String attention = hints != Hints.ATTENTION ? "mix" : prefill ? "PromptFlashAttention" : "PagedAttention";
        return Stream.of(
                        List.of("embed"),
                        prefill ? List.of("build_mask") : List.<String>of(),
                        Collections.nCopies(
                                        layers,
                                        List.of(
                                                "norm", "matmul", "rope", attention, "matmul", "norm", "matmul",
                                                "swiglu"))
                                .stream()
                                .flatMap(List::stream)
                                .toList(),
                        List.of("norm", "head", hints == Hints.TOKEN_CHOICE ? "argmax" : "pick"))
                .flatMap(List::stream)
                .toList();
    }

    private static Report<StepRow<StepTimes>> inferred(Path folder, Path source) throws IOException {
        return RunAnalysis.of(new Imported(folder, source).run())
                .inferringSteps()
                .steps();
    }
}
