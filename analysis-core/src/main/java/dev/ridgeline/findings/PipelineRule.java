package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.pipeline.Schedule;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time for which a pipeline's stages wait: because they are unequal, and because of the schedule. A job without one has no answer. */
final class PipelineRule implements FindingRule {
    private static final String UNEVEN = "uneven_stages";
    private static final String BUBBLE = "pipeline_bubble";
    /** A stage that computes next to nothing has no kernels that could stand for the layers it gets. */
    private static final double MOST_GROWTH = 100;

    /** @param computingNs over the recording, on its typical rank: a slow device is not the stage's fault */
    private record Stage(int number, List<Integer> ranks, long computingNs) {}

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        if (facts.jobOfAll().stages.pipelines.isEmpty()) {
            return List.of();
        }
        return Lists.groupBy(facts.pipelines().rows(), row -> Optional.ofNullable(row.role())).values().stream()
                .flatMap(rows -> Stream.of(uneven(facts, rows), bubble(facts, rows))
                        .map(finding -> rows.get(0).role() == null
                                ? finding
                                : finding.about(requireNonNull(rows.get(0).role()))))
                .toList();
    }

    private static Finding uneven(RunFacts facts, List<StepRow<StageStep>> rows) {
        List<Stage> stages = Lists.groupBy(
                        rows.stream()
                                .filter(row -> row.figures().computingNs() != null)
                                .toList(),
                        row -> row.figures().stage())
                .values()
                .stream()
                .map(PipelineRule::stageOf)
                .toList();
        if (stages.size() < 2) {
            return Finding.cannotTell(
                    UNEVEN, Message.of("findings.stages.unknown"), Message.of("groups.record_stages"));
        }
        Stage slowest = Collections.max(stages, Comparator.comparingLong(Stage::computingNs));
        long meanNs = stages.stream().mapToLong(Stage::computingNs).sum() / stages.size();
        boolean waitsAreKnown = rows.stream().allMatch(row -> row.figures().pipelineWaitNs() != null);
        long atStakeNs = Math.min(
                slowest.computingNs - meanNs,
                waitsAreKnown ? perRank(rows, step -> requireNonNull(step.pipelineWaitNs())) : Long.MAX_VALUE);
        if (!facts.matters(atStakeNs)) {
            return Finding.fine(UNEVEN, "findings.stages.fine");
        }
        Stage quickest = Collections.min(stages, Comparator.comparingLong(Stage::computingNs));
        return new Finding(
                        UNEVEN,
                        Finding.Status.FOUND,
                        atStakeNs,
                        Message.of(
                                "findings.stages.found",
                                slowest.number,
                                Message.percent((double) slowest.computingNs / (double) meanNs - 1)),
                        List.of(
                                Message.of(
                                        "findings.stages.evidence",
                                        slowest.number,
                                        Message.duration(slowest.computingNs),
                                        quickest.number,
                                        Message.duration(quickest.computingNs)),
                                slowest.ranks.size() > 1
                                        ? Message.of(
                                                "findings.stages.ranks", Message.count(slowest.ranks.size(), "rank"))
                                        : Message.of("findings.stages.alone")),
                        Message.of("findings.stages.remedy", slowest.number),
                        longestWait(rows.stream().filter(row -> row.figures().stage() == quickest.number)))
                .remediedBy(
                        rows.get(0).role() != null
                                ? null
                                : Change.of(stages.stream()
                                        .map(stage -> new Change.Scaling(
                                                "*",
                                                Math.min(
                                                        MOST_GROWTH,
                                                        (double) meanNs / (double) Math.max(1, stage.computingNs)),
                                                Set.copyOf(stage.ranks)))
                                        .toArray(Change.Scaling[]::new)));
    }

    private static Finding bubble(RunFacts facts, List<StepRow<StageStep>> all) {
        List<StepRow<StageStep>> rows =
                all.stream().filter(row -> row.figures().schedule() != null).toList();
        if (rows.isEmpty()) {
            return Finding.cannotTell(
                    BUBBLE, Message.of("findings.bubble.unknown"), Message.of("groups.record_stages"));
        }
        Schedule schedule = requireNonNull(rows.get(0).figures().schedule());
        long bubbleNs = perRank(rows, step -> requireNonNull(step.bubbleNs()));
        long spanNs = perRank(rows, step -> requireNonNull(step.span()).durationNs());
        Message measured = Message.percent((double) bubbleNs / (double) Math.max(1, spanNs));
        // Twice the micro-batches, each half as large, halve the schedule's own bubble.
        long atStakeNs = Math.min(
                        bubbleNs,
                        Math.round(
                                (double) (spanNs - bubbleNs) * schedule.idealBubble() / (1 - schedule.idealBubble())))
                / 2;
        if (!facts.matters(atStakeNs)) {
            return Finding.fine(BUBBLE, "findings.bubble.fine", Message.percent(schedule.idealBubble()), measured);
        }
        return new Finding(
                BUBBLE,
                Finding.Status.FOUND,
                atStakeNs,
                Message.of(
                        "findings.bubble.found",
                        measured,
                        schedule.stages(),
                        schedule.microBatches(),
                        Message.percent(schedule.idealBubble())),
                List.of(Message.of(
                        "findings.bubble.evidence",
                        Stream.of(StageStep.Phase.values())
                                .map(phase ->
                                        Message.duration(perRank(rows, step -> requireNonNull(step.waitNs(phase)))))
                                .toArray())),
                Message.of("findings.bubble.remedy"),
                longestWait(rows.stream()));
    }

    /** A rank that is slow in one step, or in all, is not typical of its stage. */
    private static Stage stageOf(List<StepRow<StageStep>> rows) {
        long computingNs = Lists.groupBy(rows, row -> String.valueOf(row.step())).values().stream()
                .mapToLong(step -> {
                    long[] sumsNs = Lists.groupBy(step, RunFacts::rankTitleOf).values().stream()
                            .mapToLong(own -> perRank(own, each -> requireNonNull(each.computingNs())))
                            .sorted()
                            .toArray();
                    return sumsNs[(sumsNs.length - 1) / 2];
                })
                .sum();
        return new Stage(rows.get(0).figures().stage(), Lists.distinctSorted(rows, StepRow::rank), computingNs);
    }

    private static long perRank(List<StepRow<StageStep>> rows, ToLongFunction<StageStep> figure) {
        return rows.stream().map(StepRow::figures).mapToLong(figure).sum() / RunFacts.ranksIn(rows);
    }

    private static Finding.@Nullable TimelineLocation longestWait(Stream<StepRow<StageStep>> rows) {
        return rows.flatMap(row -> row.figures().waits().stream()
                        .map(wait -> new Finding.TimelineLocation(
                                CaptureStep.of(row).member(), row.step(), wait.span(), wait.slice())))
                .max(Comparator.comparingLong(place -> place.span().durationNs()))
                .orElse(null);
    }
}
