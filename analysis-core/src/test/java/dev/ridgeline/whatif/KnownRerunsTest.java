package dev.ridgeline.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.PricedFindings;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.findings.Stake;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.ParallelJob;
import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.samples.job.ParallelWorkload;
import dev.ridgeline.testing.CpuJob;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.whatif.graph.Category;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A synthetic job is recorded and changed in the replay. The generator then schedules the changed job by rules of its own. */
class KnownRerunsTest {
    private static final ParallelJob PARALLEL = ParallelJob.healthy().withSteps(3);

    @TempDir
    Path folder;

    static Stream<Arguments> dataParallel() {
        return Stream.of(Export.TEXT, Export.DB).flatMap(export -> {
            DdpJob job = DdpJob.shipped()
                    .withJitter(0)
                    .withCost(50_000, 0.4)
                    .withLateRank(1, 0)
                    .withExport(export);
            DdpJob late = job.withLateRank(1, 9_000_000);
            List<Integer> ends = List.of(job.answers().steps().get(0).gradientCount() - 1);
            return Stream.of(
                    Arguments.of(job, Change.ofLinkSpeed(2), job.withCost(50_000, 0.2)),
                    Arguments.of(job, Change.ofLinkSpeed(0.5), job.withCost(50_000, 0.8)),
                    Arguments.of(late, Change.of(Change.Removal.NO_STRAGGLER), job),
                    Arguments.of(job, Change.ofSplit(List.of(), ends), job.withBucketEnds(ends)),
                    Arguments.of(
                            late,
                            Change.of(Change.Removal.NO_STRAGGLER).and(Change.ofLinkSpeed(4)),
                            job.withCost(50_000, 0.1)));
        });
    }

    @ParameterizedTest
    @MethodSource
    void dataParallel(DdpJob job, Change change, DdpJob changed) throws IOException {
        job.writeTo(folder.resolve("job"));
        List<StepAnswer> steps = changed.answers().stepsOf(0);

        assertPredicts(change, steps.get(1).stageNs() + steps.get(1).gapNs());
    }

    static Stream<Arguments> parallel() {
        return Stream.of(
                Arguments.of(PARALLEL.withSlowDevice(5, 1.3), Change.of(Change.Removal.NO_STRAGGLER), PARALLEL),
                Arguments.of(
                        PARALLEL, Change.of(new Change.Scaling("*", 1.4, Set.of(2))), PARALLEL.withSlowDevice(2, 1.4)),
                Arguments.of(PARALLEL.withSlowLoader(1, 20_000_000), Change.of(Change.Removal.NO_LOADER), PARALLEL),
                Arguments.of(
                        PARALLEL.withLayout(1, 4, 2, 2)
                                .withSlowDevice(3, 1.5)
                                .withOrder(ParallelWorkload.Order.SEPARATE)
                                .withExport(Export.DB),
                        Change.of(Change.Removal.NO_STRAGGLER),
                        PARALLEL.withLayout(1, 4, 2, 2).withOrder(ParallelWorkload.Order.SEPARATE)));
    }

    @ParameterizedTest
    @MethodSource
    void parallel(ParallelJob job, Change change, ParallelJob changed) throws IOException {
        job.writeTo(folder.resolve("job"));

        assertPredicts(change, middleStepNs(changed));
    }

    @Test
    void aJobOnCpusWithAnotherSplitAndLink() throws IOException {
        CpuJob job = new CpuJob();
        job.writeTo(folder.resolve("job"));
        job.ends = List.of(2, 5, 8, 11);
        job.nsPerByte /= 2;

        assertPredicts(Change.ofSplit(List.of(), job.ends).and(Change.ofLinkSpeed(2)), job.stepNs());
    }

    @Test
    void findingsArePricedAloneAndTogether() throws IOException {
        ParallelJob job = PARALLEL.withSlowDevice(5, 1.3).withSlowLink(2, 3, 4);
        job.writeTo(folder.resolve("job"));
        long beforeNs = middleStepNs(job);
        PricedFindings findings = new RunFacts(run()).findings();
        Map<String, Stake> stakes = findings.all().stream()
                .filter(each -> each.stake() != null)
                .collect(Collectors.toMap(each -> each.finding().rule(), PricedFindings.Priced::stake));

        assertThat(stakes.get("straggler").perStepNs())
                .isCloseTo(beforeNs - middleStepNs(PARALLEL.withSlowLink(2, 3, 4)), within(beforeNs / 100));
        assertThat(stakes.get("slow_link").perStepNs())
                .isCloseTo(beforeNs - middleStepNs(PARALLEL.withSlowDevice(5, 1.3)), within(beforeNs / 100));
        assertThat(findings.together().stake().perStepNs())
                .isCloseTo(beforeNs - middleStepNs(PARALLEL), within(beforeNs / 100))
                .isGreaterThan(stakes.get("straggler").perStepNs()
                        + stakes.get("slow_link").perStepNs()
                        + beforeNs / 50);
    }

    @Test
    void thePathRunsThroughTheSlowRankAndAddsUp() throws IOException {
        PARALLEL.withSlowDevice(5, 1.5).writeTo(folder.resolve("job"));
        WhatIf model = WhatIf.of(run());

        assertThat(CriticalPath.allOf(model)).hasSize(3).allSatisfy(path -> {
            assertThat(path.parts().stream()
                            .mapToLong(CriticalPath.Part::criticalNs)
                            .sum())
                    .isEqualTo(path.stepNs());
            Map<Integer, Long> ofRank = path.pieces().stream()
                    .filter(piece -> piece.category() == Category.COMPUTING)
                    .collect(Collectors.groupingBy(
                            piece -> piece.member().rank(),
                            Collectors.summingLong(piece -> piece.span().durationNs())));
            assertThat(ofRank.get(5)).isGreaterThan(path.stepNs() / 2);
            assertThat(ofRank).hasSizeGreaterThan(1);
        });
        assertThat(PathSlice.withSlack(model, 20))
                .hasSize(20)
                .noneMatch(slice -> slice.piece().category() == Category.COMPUTING
                        && slice.piece().member().rank() == 5);
    }

    @Test
    void aRoleThatEndsByWaitingForItsDeviceIsComputingAndLastsAsLongAsItsSlowestRank() throws IOException {
        RunAnalysis run = RunAnalysis.of(
                new Imported(folder, Path.of(System.getProperty("ridgeline.home"), "samples/captures/synthetic-verl"))
                        .run());
        WhatIf model = WhatIf.of(run);
        LongSummaryStatistics rollouts = run.steps().rows().stream()
                .filter(row -> RoleMap.ROLLOUT.equals(row.role()))
                .mapToLong(row -> row.figures().computingNs())
                .summaryStatistics();

        assertThat(CriticalPath.allOf(model))
                .filteredOn(path -> !"actor_update".equals(path.step().role()))
                .hasSize(6)
                .allMatch(path -> path.parts().get(0).category() == Category.COMPUTING);
        assertThat(model.predict("", Change.of(Change.Removal.NO_IMBALANCE)).gainNs())
                .isCloseTo(rollouts.getMax() - (long) rollouts.getAverage(), withinPercentage(5));
    }

    private void assertPredicts(Change change, long rerunNs) throws IOException {
        Prediction prediction = WhatIf.of(run()).predict("", change);

        assertThat(prediction.replayedNs()).isCloseTo(prediction.measuredNs(), withinPercentage(0.1));
        assertThat(prediction.measuredNs()).as("the change must matter").isNotCloseTo(rerunNs, withinPercentage(4));
        assertThat(prediction.predictedNs()).isCloseTo(rerunNs, withinPercentage(1.5));
        assertThat(prediction.caveats()).isEmpty();
    }

    private RunAnalysis run() throws IOException {
        return RunAnalysis.of(new Imported(folder, folder.resolve("job")).run());
    }

    private static long middleStepNs(ParallelJob job) {
        return job.answers().stages().stream()
                .filter(stage -> stage.rank() == 0)
                .toList()
                .get(1)
                .stepNs();
    }
}
