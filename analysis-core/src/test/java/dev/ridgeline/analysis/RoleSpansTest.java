package dev.ridgeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.run.RoleTotal;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.EnclosingSpans;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.RangeAnswer;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranges on traces small enough to work out by hand. Times are microseconds. */
class RoleSpansTest {
    private static final String NODE = "autograd::engine::evaluate_function: MmBackward0";

    @TempDir
    Path folder;

    private final Trace trace = Trace.ascend();

    @Test
    void aRoleHoldsWhatAnyThreadLaunchedAndANestedOneIsItsChild() throws IOException {
        range("update_actor", 100, 900)
                .range("train_batch", 150, 500)
                .range("ActorHybridWorkerBase.generate_sequences", 2_000, 100);
        range("step 3", 0, 5_000)
                .range("mstx_range_op", 120, 1)
                .range("{\\\\\\\"opName\\\\\\\": 1}", 130, 5)
                .range("a mark", 140, 0);
        launch(1, "aten::mm", 200, 1_000, 300)
                .launch(2, NODE, 700, 1_500, 400)
                .launch(1, "aten::mm", 2_010, 2_100, 50)
                .launch(1, "aten::mm", 3_000, 3_100, 70);
        RunAnalysis run = analysis();

        assertThat(spans(run))
                .map(
                        RoleSpan::role,
                        RoleSpan::parent,
                        span -> span.device().durationNs(),
                        span -> span.work().freeNs(),
                        span -> span.backward().backwardSpanNs())
                .containsExactly(
                        tuple("actor_update", null, 900_000L, 200_000L, 400_000L),
                        tuple("train_batch", "actor_update", 300_000L, 0L, null),
                        tuple("rollout_generate", null, 50_000L, 0L, null));
        assertThat(run.steps().rows())
                .map(StepRow::role, row -> row.figures().computingNs())
                .containsExactly(tuple("actor_update", 700_000L), tuple("rollout_generate", 50_000L));
        assertThat(run.steps().warnings()).map(Warning::code).containsExactly("tasks_outside_steps", "no_step_markers");
        assertThat(run.narrowed(Set.of(), Set.of(), Set.of("train_batch"), Set.of())
                        .steps()
                        .rows())
                .map(row -> row.figures().computingNs())
                .containsExactly(300_000L);
        assertThat(RoleTotal.of(run.roles(false).rows())).map(RoleTotal::share).containsExactly(0.45, 0.25, 0.05);
    }

    @Test
    void rangesMayCrossAndAMapMakesRolesOfThem() throws IOException {
        range("my_gen_1", 100, 200).range("other", 200, 300);
        launch(1, "aten::mm", 150, 1_000, 10)
                .launch(1, "aten::mm", 250, 1_100, 20)
                .launch(1, "aten::mm", 400, 1_200, 40);
        RunAnalysis run = analysis();
        RunAnalysis mapped = run.changed(stored -> stored.withRoleMap(
                new RoleMap(Map.of("my_*", "wrong", "my_gen*", "rollout_generate", "o*x", "wrong"))));

        assertThat(spans(run))
                .map(RoleSpan::role, span -> span.work().computingNs())
                .containsExactly(tuple("my_gen_1", 30_000L), tuple("other", 60_000L));
        assertThat(spans(mapped))
                .map(RoleSpan::role, RoleSpan::recognised)
                .containsExactly(tuple("rollout_generate", true), tuple("other", false));
        assertThat(mapped.steps().rows()).map(StepRow::role).containsExactly("rollout_generate");
    }

    @Test
    void megatronsLayersOutsideABlockAreBackwardsOfTheOldestForward() throws IOException {
        range("update_actor", 0, 10_000);
        for (int block : new int[] {100, 1_000}) {
            range("TransformerBlock", block, 500)
                    .range("TransformerLayer", block + 10, 100)
                    .range("TransformerLayer", block + 200, 100);
        }
        IntStream.range(0, 4).forEach(layer -> range("TransformerLayer", 2_000 + 200 * layer, 100));
        launch(1, "aten::mm", 2_410, 5_000, 10).launch(1, "aten::mm", 2_610, 5_100, 10);

        RoleSpan update = spans(analysis()).get(0);
        assertThat(update.microBatches())
                .map(PhaseSpan::phase)
                .containsExactly(
                        PhaseSpan.Phase.FORWARD,
                        PhaseSpan.Phase.FORWARD,
                        PhaseSpan.Phase.BACKWARD,
                        PhaseSpan.Phase.BACKWARD);
        assertThat(update.microBatches().get(3).span().durationNs()).isEqualTo(110_000);
    }

    @Test
    void aForwardCallThatRecomputesOrIsNestedIsNoMicroBatch() throws IOException {
        String forward = "FullyShardedDataParallel.forward";
        range("update_actor", 0, 10_000).launch(1, "aten::mm", 150, 1_000, 10).launch(2, NODE, 2_000, 3_000, 10);
        trace.op(1, forward, 100, 500)
                .op(1, forward, 120, 100)
                .op(2, NODE, 2_100, 500)
                .op(2, forward, 2_200, 100);

        assertThat(spans(analysis()).get(0).microBatches())
                .map(PhaseSpan::phase)
                .containsExactly(PhaseSpan.Phase.FORWARD, PhaseSpan.Phase.BACKWARD);
    }

    @Test
    void foldersNameRolesAndStepsAndTheProfilersGapsAreNoIdleTime() throws IOException {
        Map<String, Integer> startsUs =
                Map.of("discrete/actor_update", 0, "discrete/env_interact", 60_000_000, "whole/7/e2e", 0);
        for (Map.Entry<String, Integer> entry : startsUs.entrySet()) {
            Path capture = Trace.ascend()
                    .kernel("k", entry.getValue() + 1_000, 100)
                    .kernel("k", entry.getValue() + 1_200, 100)
                    .writeTo(folder.resolve(entry.getKey()).resolve("x_ascend_pt"));
            Captures.write(capture.resolve("profiler_info_0.json"), "{}");
        }
        RunAnalysis discrete = RunAnalysis.of(new Imported(folder, folder.resolve("discrete")).run());

        assertThat(RoleTotal.of(discrete.roles(true).rows()))
                .map(RoleTotal::role, RoleTotal::share)
                .containsExactly(tuple("actor_update", 0.5), tuple("env_interact", 0.5));
        assertThat(discrete.steps().rows())
                .map(row -> row.figures().freeNs() + row.figures().gapNs())
                .containsOnly(100_000L);
        assertThat(new Imported(folder, folder.resolve("whole"))
                        .ask(Ridgeline::steps)
                        .rows())
                .map(StepRow::step)
                .containsExactly("7");
    }

    @Test
    void everyRangeOfBothExportsSpansWhatTheScheduleLaunchedInIt() throws IOException {
        for (Export export : List.of(Export.TEXT, Export.DB)) {
            Answers truth = Captures.SMALL
                    .withRanks(1)
                    .withMstx(true)
                    .withHostRunningAhead(true)
                    .withExport(export)
                    .writeTo(folder.resolve(export.name()));
            List<RangeAnswer> ranges = truth.ranges().stream()
                    .filter(range -> range.host().durationNs() > 0)
                    .toList();
            List<RoleSpan> spans = spans(RunAnalysis.of(new Imported(folder, folder.resolve(export.name())).run()));

            assertThat(spans)
                    .map(RoleSpan::name)
                    .containsExactlyElementsOf(
                            ranges.stream().map(RangeAnswer::name).toList());
            for (int index = 0; index < spans.size(); index++) {
                RangeAnswer range = ranges.get(index);
                // A twin reaches a little beyond its kernels.
                assertThat(spans.get(index).device().durationNs())
                        .as(range.name())
                        .isEqualTo(
                                range.twin() == null
                                        ? range.launched().durationNs()
                                        : range.twin().durationNs() - 622);
            }
        }
    }

    @Property(tries = 200, seed = "1")
    void enclosingFindsExactlyTheSpansAroundATime(
            @ForAll @Size(max = 12) List<@IntRange(max = 899) Integer> codes, @ForAll @IntRange(max = 60) int time) {
        List<TimeSpan> spans = codes.stream()
                .map(code -> new TimeSpan(code / 30, code / 30 + code % 30))
                .toList();
        List<TimeSpan> found = new ArrayList<>();

        new EnclosingSpans<>(spans, span -> span).forEachAt(time, found::add);

        assertThat(found)
                .containsExactlyInAnyOrderElementsOf(
                        spans.stream().filter(span -> span.contains(time)).toList());
    }

    private RunAnalysis analysis() throws IOException {
        return RunAnalysis.of(Imported.of(folder, trace).run());
    }

    private static List<RoleSpan> spans(RunAnalysis run) {
        return run.roles(true).rows().stream().map(StepRow::figures).toList();
    }

    private RoleSpansTest range(String name, int startUs, int durationUs) {
        trace.raw(
                "{'ph':'X','name':'%s','pid':9,'tid':1,'ts':'%d','dur':%d,'args':{'event_type':'start/end'}}",
                name.replace("\\\\\\", "\\"), startUs, durationUs);
        return this;
    }

    private RoleSpansTest launch(int thread, String op, int hostUs, int kernelUs, int durationUs) {
        trace.op(thread, op, hostUs, 5)
                .kernel("k", kernelUs, durationUs)
                .issues(thread, hostUs, Trace.DEVICE, kernelUs);
        return this;
    }
}
