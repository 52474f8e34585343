package dev.ridgeline.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.testing.CpuJob;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice for a simulated job, set beside that job's rerun with the advised split. */
class StepPredictionTest {
    private static final List<Integer> UNFUSED =
            IntStream.range(0, CpuJob.GRADIENTS).boxed().toList();

    @TempDir
    Path folder;

    private final CpuJob job = new CpuJob();

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void collectivesThatShareTheLinkAreFittedTogether(int ranks) throws IOException {
        job.ranks = ranks;
        job.ends = List.of(0, 3, 5, 7, 9, 11);
        job.nsPerByte = 40;
        FusionResult advice = advise(FusionOptions.DEFAULT);

        assertThat(advice.cost().nsPerByte()).isCloseTo(40, withinPercentage(1));
        assertThat(advice.verdict()).isEqualTo(Verdict.NO_GAIN);
        assertRerunAgrees(advice);
    }

    @Test
    void aStartUpCostIsFittedAndFusedAway() throws IOException {
        job.workers = 1;
        job.startUp = 8_000;
        job.ends = List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 11);
        FusionResult advice = advise(FusionOptions.DEFAULT);

        assertThat(advice.cost().origin()).isEqualTo("fitted");
        assertThat(advice.cost().alphaNs()).isCloseTo(8_000_000, withinPercentage(1));
        assertThat(advice.verdict()).isEqualTo(Verdict.IMPROVES);
        assertThat(advice.isOptimal()).isTrue();
        assertRerunAgrees(advice);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1.3})
    void theSlowdownOfComputingIsMeasuredAndCounted(double slowdown) throws IOException {
        job.slowdown = slowdown;
        job.nsPerByte = 7;
        job.ends = List.of(5, 11);
        FusionResult advice = advise(FusionOptions.DEFAULT);

        assertThat(advice.computeSlowdown()).isCloseTo(slowdown, within(0.01));
        assertThat(advice.explanation().contains("longer beside communication")).isEqualTo(slowdown > 1);
        assertRerunAgrees(advice);
    }

    @Test
    void withoutOverlapTheSlowdownIsUnknown() throws IOException {
        job.slowdown = 1.3;

        assertThat(advise(FusionOptions.DEFAULT).computeSlowdown()).isNull();
    }

    @Test
    void aPauseForEachBucketIsCounted() throws IOException {
        job.pause = 3_000;
        job.nsPerByte = 6;
        job.startUp = 500;
        job.ends = List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
        FusionResult advice = advise(FusionOptions.DEFAULT);

        assertThat(advice.gainNs()).isGreaterThan(10_000_000);
        assertRerunAgrees(advice);
    }

    @Test
    void aSlowCopyOutOfTheBucketsIsHiddenBehindTheLastOnes() throws IOException {
        job.copyBack = 3_000;
        job.workers = 1;
        job.nsPerByte = 40;
        FusionResult advice = advise(FusionOptions.DEFAULT);
        List<Long> sizes = advice.chosen().orElseThrow().bucketBytes();

        assertThat(sizes.get(sizes.size() - 1)).isEqualTo(CpuJob.GRADIENT_BYTES);
        assertRerunAgrees(advice);
    }

    @Test
    void aReplayThatIsTooLongIsSaidAndPromisesNothing() throws IOException {
        job.nsPerByte = 5;
        job.ends = UNFUSED;
        FusionResult advice = advise(
                new FusionOptions(BucketLimits.NONE, 20_000_000L, 5.0, null, CollectiveOperation.ALLREDUCE, null));

        assertThat(advice.gainNs()).isGreaterThan(100_000_000);
        assertThat(advice.verdict()).isEqualTo(Verdict.NO_GAIN);
        assertThat(advice.warnings()).extracting(Warning::code).contains("replay_differs");
    }

    @Test
    void soIsOneThatIsTooShort() throws IOException {
        job.nsPerByte = 5;
        job.ends = List.of(0, 2, 4, 7, 11);
        job.lastHeldUp = 18_000;
        FusionResult advice = advise(FusionOptions.DEFAULT);

        assertThat(advice.gainNs()).isPositive();
        assertThat(advice.verdict()).isEqualTo(Verdict.NO_GAIN);
        assertThat(advice.warnings()).extracting(Warning::code).contains("replay_differs");
    }

    @Test
    void realRerunsAgreeWithThePredictedSteps() throws IOException {
        List<Double> errors = new ArrayList<>();
        for (File set : SharedData.path("reruns/fusion").toFile().listFiles()) {
            JsonNode truth = SmallJsonFiles.read(set.toPath().resolve("truth.json"));
            long[] caps = truth.at("/change/bucket_cap_mb_list")
                    .valueStream()
                    .mapToLong(cap -> (long) (cap.asDouble() * (1 << 20)))
                    .toArray();
            FusionResult advice = FusionAdvisor.advise(RunAnalysis.of(new Imported(folder, set.toPath()).run()));
            NamedPlan rerun = advice.withCustom(
                            BucketCapRule.CLOSE_ON_REACHING.ends(advice.solved().typical(), caps))
                    .chosen()
                    .orElseThrow();
            double afterNs = truth.at("/after/median_ns").asDouble();

            assertThat((double) advice.measuredStepNs())
                    .as(set.getName())
                    .isCloseTo(truth.at("/traced/median_ns").asDouble(), withinPercentage(0.2));
            errors.add(Math.abs(rerun.stepNs() / afterNs - 1));
        }

        assertThat(errors).hasSizeGreaterThan(5).allMatch(error -> error < 0.04);
        assertThat(Statistics.median(errors.stream().mapToDouble(error -> error)))
                .isLessThan(0.015);
    }

    private FusionResult advise(FusionOptions options) throws IOException {
        return FusionAdvisor.advise(
                RunAnalysis.of(new Imported(folder, job.writeTo(folder.resolve("job"))).run()), options);
    }

    /** Every plan is rerun, and none may beat the recommended one. */
    private void assertRerunAgrees(FusionResult advice) {
        assertThat(advice.measuredStepNs()).isEqualTo(job.stepNs());
        assertThat(advice.warnings()).extracting(Warning::code).doesNotContain("replay_differs");
        job.ends = advice.chosen().orElseThrow().ends();
        long advisedNs = job.stepNs();
        for (FusionPlan plan : advice.rows()) {
            job.ends = plan.ends();
            long rerunNs = job.stepNs();
            StepPredictor.Step step = ((NamedPlan) plan).step();

            assertThat(plan.stepNs()).as(plan.name()).isCloseTo(rerunNs, withinPercentage(1));
            assertThat(rerunNs)
                    .as(plan.name())
                    .isBetween(step.lowNs(), step.highNs())
                    .isGreaterThan(advisedNs - advisedNs / 200);
        }
    }
}
