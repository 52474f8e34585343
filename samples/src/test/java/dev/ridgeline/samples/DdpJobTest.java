package dev.ridgeline.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.CaptureAnswer;
import dev.ridgeline.samples.answers.FusionAnswer;
import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.samples.job.DataType;
import dev.ridgeline.samples.job.Gradient;
import dev.ridgeline.samples.job.Layer;
import dev.ridgeline.samples.job.Model;
import dev.ridgeline.samples.job.Models;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class DdpJobTest {
    private static final DdpJob STEADY =
            DdpJob.shipped().withRanks(2).withSteps(3).withJitter(0);

    @Property(tries = 100, seed = "2")
    void optimumEqualsBruteForce(
            @ForAll long seed,
            @ForAll @LongRange(max = 500_000) long alphaNs,
            @ForAll @IntRange(min = 1, max = 512) int slope) {
        FusionAnswer fusion = STEADY.withModel(Models.varied(6, seed))
                .withCost(alphaNs, slope / 1024.0)
                .answers()
                .fusion();

        List<List<Integer>> best = BruteForce.plansWithin(0, fusion);
        assertThat(best).contains(fusion.optimal().ends());
        assertThat(best).allMatch(plan -> plan.size() >= fusion.optimal().buckets());
    }

    @Test
    void twoLayersGiveTheFiguresWorkedOutOnPaper() {
        Model model = Model.of(
                Layer.of("first", 3_000_000, Gradient.of("a", DataType.FLOAT32, 250)),
                Layer.of("second", 2_000_000, Gradient.of("b", DataType.FLOAT16, 1000, 1000)));

        StepAnswer step =
                STEADY.withModel(model).withCost(100_000, 0.5).answers().steps().get(1);

        // Each gradient is scaled by a kernel of 2,113 ns plus 1 ns per 1,000 bytes; tasks are 1,370 ns apart.
        assertThat(step.backwardBusyNs()).isEqualTo(5_000_000 + 4_113 + 2_114);
        assertThat(step.forwardSpanNs()).isEqualTo(2_500_000 + 1_370);
        assertThat(step.bucketBytes()).containsExactly(2_000_000L, 1_000L);
        assertThat(step.gradientCommNs()).isEqualTo(1_100_000 + 100_500);
        // An event of 20 ns, then 1,109 ns until the collective starts.
        assertThat(step.tailNs()).isEqualTo(1_370 + 20 + 1_109 + 100_500);
        assertThat(step.hiddenNs()).isEqualTo(1_100_000 - (1_370 - 1_109));
    }

    @Test
    void othersWaitForALateRankInsideTheFirstCollective() {
        Answers answers = STEADY.withLateRank(1, 30_000_000).answers();

        assertThat(answers.stepsOf(0))
                .allSatisfy(step -> assertThat(step.buckets().get(0).waitNs()).isCloseTo(30_000_000, within(200_000L)));
        assertThat(answers.stepsOf(1)).flatMap(StepAnswer::buckets).allSatisfy(bucket -> {
            assertThat(bucket.waitNs()).isZero();
            assertThat(bucket.durationNs()).isEqualTo(answers.fusion().alphaNs() + bucket.bytes() / 4);
        });
    }

    @Test
    void skewMovesOneRanksClockAndNothingElse() {
        Answers level = STEADY.answers();
        Answers skewed = STEADY.withClockSkew(1, -7_000_003).answers();

        assertThat(skewed.stepsOf(0)).isEqualTo(level.stepsOf(0));
        assertThat(skewed.fusion()).isEqualTo(level.fusion());
        assertThat(skewed.stepsOf(1).get(2).buckets().get(2).startNs())
                .isEqualTo(level.stepsOf(1).get(2).buckets().get(2).startNs() - 7_000_003);
        assertThat(skewed.captures()).map(CaptureAnswer::host).doesNotHaveDuplicates();
    }

    @Test
    void onlyTheLastMicroBatchAllReduces() {
        StepAnswer plain = STEADY.answers().steps().get(0);
        StepAnswer accumulated = STEADY.withMicroBatches(3).answers().steps().get(0);

        assertThat(accumulated.gradientCount()).isEqualTo(3 * plain.gradientCount());
        assertThat(accumulated.bucketBytes()).isEqualTo(plain.bucketBytes());
        assertThat(accumulated.buckets().get(0).startNs())
                .isGreaterThan(
                        accumulated.gradients().get(2 * plain.gradientCount()).readyNs());
    }

    @Test
    void withoutMarkersTheCaptureIsOneUnnamedStep() {
        long stagesAndGapsNs = STEADY.answers().stepsOf(0).stream()
                .mapToLong(step -> step.stageNs() + step.gapNs())
                .sum();

        assertThat(STEADY.withStepMarkers(false).answers().stepsOf(0))
                .singleElement()
                .satisfies(step -> {
                    assertThat(step.step()).isNull();
                    assertThat(step.stageNs()).isEqualTo(stagesAndGapsNs);
                });
    }

    @Test
    void seedDecidesTheJitter() {
        DdpJob job = STEADY.withJitter(0.1);

        assertThat(job.withSeed(5).answers())
                .isEqualTo(job.withSeed(5).answers())
                .isNotEqualTo(job.withSeed(6).answers());
    }

    @Test
    void contradictorySettingsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> STEADY.withBucketEnds(3, 7).answers())
                .withMessageContaining("ascend to 19");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> STEADY.withBucketEnds(7, 7, 19).answers())
                .withMessageContaining("ascend to 19");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> STEADY.withLateRank(2, 1).answers())
                .withMessageContaining("no rank 2");
    }
}
