package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.FusionAnswer;
import dev.ridgeline.samples.answers.RangeAnswer;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.timeline.SliceDetail;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The analysis against the answers of the generator, which shares no code with it. */
class SyntheticJobsTest {
    private static final DdpJob SMALL = DdpJob.shipped().withRanks(2).withSteps(3);

    /** The generator, like the profiler, books this much of every start-up as waiting. */
    private static final long HANDSHAKE_NS = 20;

    @TempDir
    Path folder;

    static Stream<org.junit.jupiter.params.provider.Arguments> jobs() {
        Map<String, DdpJob> jobs = Map.of(
                "plain", SMALL,
                "host far ahead", SMALL.withHostRunningAhead(true).withJitter(0.2),
                "late rank", SMALL.withLateRank(1, 30_000_000),
                "accumulation", SMALL.withMicroBatches(3),
                "stacks and ranges", SMALL.withStacks(true).withMstx(true).withLaunchFlows(true),
                "no step markers", SMALL.withSteps(1).withStepMarkers(false),
                "varied model at Level0", SMALL.withModel(Models.varied(12, 7)).withLevel(ProfilerLevel.LEVEL0));
        return new TreeMap<>(jobs)
                .entrySet().stream()
                        .flatMap(job -> Stream.of(Export.TEXT, Export.DB)
                                .map(export -> org.junit.jupiter.params.provider.Arguments.of(
                                        job.getKey() + " as " + export,
                                        job.getValue().withExport(export))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("jobs")
    void everyFigureIsExact(String name, DdpJob job) throws IOException {
        Answers answers = job.writeTo(folder.resolve("job"));
        Imported imported = new Imported(folder, folder.resolve("job"));
        long originNs = imported.originNs();

        assertThat(imported.report.rows())
                .extracting(CaptureImport::rank, CaptureImport::kernels, CaptureImport::collectives)
                .containsExactlyInAnyOrderElementsOf(answers.captures().stream()
                        .map(capture -> tuple(capture.rank(), capture.kernels(), capture.collectives()))
                        .toList());
        assertThat(imported.ask(Ridgeline::steps).rows())
                .extracting(StepRow::rank, StepRow::step)
                .isEqualTo(answers.steps().stream()
                        .map(step -> tuple(step.rank(), step.step()))
                        .toList());
        assertThat(imported.steps())
                .usingRecursiveComparison()
                .ignoringFields("fromVendorTable", "pipelineWaitNs")
                .isEqualTo(answers.steps());
        assertThat(imported.backward())
                .usingRecursiveComparison()
                .ignoringFields("refreshNs")
                .isEqualTo(answers.steps());
        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(StepRow::figures)
                .map(gradient -> tuple(gradient.bytes(), gradient.microBatch(), gradient.readyNs() + originNs))
                .isEqualTo(answers.steps().stream()
                        .flatMap(step -> step.gradients().stream())
                        .map(gradient -> tuple(gradient.bytes(), gradient.microBatch(), gradient.readyNs()))
                        .toList());
        assertThat(imported.ask(Ridgeline::buckets).rows())
                .map(StepRow::figures)
                .map(bucket ->
                        tuple(bucket.bytes(), bucket.startNs() + originNs, bucket.durationNs(), bucket.hiddenNs()))
                .isEqualTo(answers.steps().stream()
                        .flatMap(step -> step.buckets().stream())
                        .map(bucket -> tuple(bucket.bytes(), bucket.startNs(), bucket.durationNs(), bucket.hiddenNs()))
                        .toList());
        assertThat(imported.ask(Ridgeline::fusion).rows().get(0).ends())
                .isEqualTo(answers.fusion().current().ends());
        assertThat(imported.warningCodes()).isSubsetOf("no_step_markers");
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "DB"})
    void rangesLinksCountersAndSideTablesArrive(Export export) throws IOException {
        Answers answers = SMALL.withRanks(2)
                .withStacks(true)
                .withMstx(true)
                .withLaunchFlows(true)
                .withExport(export)
                .writeTo(folder.resolve("job"));
        Imported imported = new Imported(
                folder, folder.resolve("job").resolve(answers.captures().get(0).folder()));
        List<SliceDetail> slices = imported.slices();
        List<RangeAnswer> ranges =
                answers.ranges().stream().filter(range -> range.rank() == 0).toList();

        assertThat(slices)
                .filteredOn(slice -> slice.kind() == SliceKind.RANGE)
                .map(slice -> tuple(
                        slice.name(),
                        slice.span().startNs(),
                        slice.span().endNs(),
                        slice.arguments().get("domain")))
                .containsExactlyInAnyOrderElementsOf(ranges.stream()
                        .map(range -> tuple(
                                range.name(),
                                range.host().startNs(),
                                range.host().endNs(),
                                range.domain()))
                        .toList());
        assertThat(slices)
                .filteredOn(slice -> slice.kind() == SliceKind.DEVICE_RANGE)
                .hasSize(3)
                .allSatisfy(twin -> assertThat(twin.links())
                        .map(link -> slices.get(link.other()))
                        .map(SliceDetail::name, SliceDetail::kind)
                        .containsExactly(tuple(twin.name(), SliceKind.RANGE)));
        assertThat(slices)
                .filteredOn(slice -> slice.kind() == SliceKind.KERNEL)
                .isNotEmpty()
                .allSatisfy(kernel -> {
                    assertThat(kernel.task().operatorType()).isNotEmpty();
                    assertThat(kernel.links())
                            .map(link ->
                                    tuple(link.kind(), slices.get(link.other()).kind()))
                            .containsExactlyInAnyOrder(
                                    tuple(LinkKind.ISSUE, SliceKind.HOST_OP), tuple(LinkKind.LAUNCH, SliceKind.LAUNCH));
                });
        assertThat(slices)
                .flatMap(SliceDetail::links)
                .map(SliceDetail.Link::kind)
                .contains(LinkKind.QUEUE, LinkKind.FORWARD_BACKWARD);
        assertThat(slices).anyMatch(slice -> slice.arguments().containsKey("Call stack"));
        assertThat(imported.lanes())
                .anyMatch(lane -> lane.counter() != null && (long) lane.counter().end - lane.counter().first > 0);
        assertThat(imported.ask(Ridgeline::buckets).rows())
                .map(StepRow::figures)
                .map(BucketTimes::transitNs, BucketTimes::waitNs)
                .isEqualTo(answers.stepsOf(0).stream()
                        .flatMap(step -> step.buckets().stream())
                        .map(bucket -> tuple(bucket.transitNs(), bucket.waitNs() + HANDSHAKE_NS))
                        .toList());
    }

    @Test
    void shippedSampleGetsItsKnownOptimum() throws IOException {
        FusionAnswer truth = DdpJob.shipped().answers().fusion();
        FusionAdvice advice = new Imported(
                        folder, Path.of(System.getProperty("ridgeline.home"), "samples/captures/synthetic-ddp"))
                .ask(Ridgeline::fusion);

        assertThat(advice.verdict()).isEqualTo(Verdict.IMPROVES);
        assertThat(advice.cost().alphaNs()).isEqualTo(truth.alphaNs());
        assertThat(advice.cost().nsPerByte()).isCloseTo(truth.nsPerByte(), within(1e-9));
        assertThat(advice.rows())
                .map(FusionPlan::ends, FusionPlan::finishNs)
                .startsWith(
                        tuple(truth.current().ends(), truth.current().finishNs()),
                        tuple(truth.optimal().ends(), truth.optimal().finishNs()));
        assertThat(advice.gainNs())
                .isEqualTo(truth.current().finishNs() - truth.optimal().finishNs());
    }

    @Test
    void waitingForALateRankIsNeitherCostNorGain() throws IOException {
        FusionAnswer truth =
                SMALL.withLateRank(1, 60_000_000).writeTo(folder.resolve("job")).fusion();
        FusionAdvice advice = new Imported(folder, folder.resolve("job"))
                .ask((ridgeline, run) -> ridgeline.fusion(run.withRanks(List.of(0))));

        assertThat(advice.verdict()).isEqualTo(Verdict.NOT_THE_BOTTLENECK);
        assertThat(advice.measuredTailNs()).isGreaterThan(50_000_000);
        assertThat(advice.cost().nsPerByte()).isCloseTo(truth.nsPerByte(), within(1e-6));
        assertThat(advice.gainNs()).isLessThan(10_000_000);
    }

    @Test
    void anOptimalSplitIsKept() throws IOException {
        SMALL.withBucketEnds(SMALL.answers().fusion().optimal().ends()).writeTo(folder.resolve("job"));

        assertThat(new Imported(folder, folder.resolve("job"))
                        .ask(Ridgeline::fusion)
                        .verdict())
                .isEqualTo(Verdict.NO_GAIN);
    }

    @Test
    void withoutShapesSizesAreUnknownAndTheSettingIsNamed() throws IOException {
        SMALL.withShapes(false).writeTo(folder.resolve("job"));
        Imported imported = new Imported(folder, folder.resolve("job"));
        FusionAdvice advice = imported.ask(Ridgeline::fusion);

        assertThat(imported.backward())
                .isNotEmpty()
                .allSatisfy(step -> assertThat(step.gradientBytes()).isNull());
        assertThat(advice.verdict()).isEqualTo(Verdict.NEEDS_GRADIENTS);
        assertThat(advice.warnings()).anyMatch(warning -> warning.message().contains("record_shapes=True"));
    }
}
