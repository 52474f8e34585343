package dev.ridgeline.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.FusionAnswer;
import dev.ridgeline.samples.answers.StepAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShippedSampleTest {
    private static final Path COMMITTED = Path.of(System.getProperty("ridgeline.home"), "samples/captures");
    private static final Answers ANSWERS = DdpJob.shipped().answers();
    private static final FusionAnswer FUSION = ANSWERS.fusion();

    @Test
    void committedFilesEqualAFreshGeneration(@TempDir Path fresh) throws IOException {
        Generate.main(new String[] {fresh.toString()});

        assertThat(filesIn(COMMITTED)).isEqualTo(filesIn(fresh));
        long bytes = 0;
        for (Path file : filesIn(fresh)) {
            assertThat(Files.mismatch(COMMITTED.resolve(file), fresh.resolve(file)))
                    .as("first differing byte of %s; samples/README.md says how to regenerate it", file)
                    .isEqualTo(-1);
            bytes += Files.size(fresh.resolve(file));
        }
        assertThat(bytes).isLessThan(6_000_000);
    }

    @Test
    void currentSplitIsDdpsDefaultAndItsSizesIdentifyTheCost() {
        List<Long> sizes = ANSWERS.steps().get(0).bucketBytes();

        assertThat(FUSION.current().ends()).containsExactly(1, 5, 19);
        assertThat(Collections.max(sizes)).isGreaterThan(4 * Collections.min(sizes));
    }

    @Test
    void costModelExplainsEveryMeasuredTailAndTheGainDwarfsTheirSpread() {
        List<Long> tailsNs = ANSWERS.steps().stream().map(StepAnswer::tailNs).toList();
        long gainNs = FUSION.current().tailNs() - FUSION.optimal().tailNs();

        assertThat(tailsNs)
                .allSatisfy(
                        tailNs -> assertThat(tailNs).isCloseTo(FUSION.current().tailNs(), within(150_000L)));
        assertThat(gainNs)
                .isGreaterThan(4_000_000)
                .isGreaterThan(20 * (Collections.max(tailsNs) - Collections.min(tailsNs)));
    }

    @Test
    void optimumIsTheOnlyPlanAnywhereNearItsFinish() {
        List<List<Integer>> best = BruteForce.plansWithin(100_000, FUSION);

        assertThat(best).containsExactly(FUSION.optimal().ends());
        assertThat(FUSION.optimal().buckets()).isBetween(3, 6);
    }

    @Test
    void optimumSurvivesAnErrorOfOnePercentInTheCost() {
        for (double alphaFactor : new double[] {0.99, 1, 1.01}) {
            for (double slopeFactor : new double[] {0.99, 1, 1.01}) {
                DdpJob job = DdpJob.shipped()
                        .withCost(Math.round(FUSION.alphaNs() * alphaFactor), FUSION.nsPerByte() * slopeFactor);

                assertThat(job.answers().fusion().optimal().ends())
                        .isEqualTo(FUSION.optimal().ends());
            }
        }
    }

    @Property(tries = 20, seed = "1")
    void optimumSurvivesTheJitterOfAnySingleStep(@ForAll long seed) {
        Answers answers = DdpJob.shipped().withSteps(1).withSeed(seed).answers();

        assertThat(answers.fusion().optimal().ends()).isEqualTo(FUSION.optimal().ends());
    }

    @Test
    void trainingWithTheOptimumGivesThePredictedTail() {
        Answers tuned = DdpJob.shipped().withBucketEnds(FUSION.optimal().ends()).answers();

        assertThat(tuned.steps())
                .allSatisfy(step ->
                        assertThat(step.tailNs()).isCloseTo(FUSION.optimal().tailNs(), within(150_000L)));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .sorted()
                    .toList();
        }
    }
}
