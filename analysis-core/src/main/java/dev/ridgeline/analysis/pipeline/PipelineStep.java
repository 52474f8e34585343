package dev.ridgeline.analysis.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.JobGroup;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of one pipeline. Times are on the run's clock until they go into a row. */
final class PipelineStep {
    /** What one captured stage did in the step. */
    record Stage(int number, StepRow<StepSummary> step, List<RankCall> calls, List<RankCall> sends) {
        long lastSendEndNs() {
            return sends.get(sends.size() - 1).call().aligned().endNs();
        }

        Optional<TimeSpan> onDevice() {
            return Optional.ofNullable(step.figures().onDevice())
                    .map(span -> span.shifted(CaptureStep.of(step).member().clockOffsetNs()));
        }
    }

    private final List<Integer> pipeline;
    private final List<Stage> stages;
    private final List<StageLink> links;
    private final @Nullable Schedule schedule;

    /** @param stages in order; each has a send or a receive */
    PipelineStep(List<Integer> pipeline, List<Stage> stages) {
        this.pipeline = pipeline;
        this.stages = stages;
        links = IntStream.range(1, stages.size())
                .mapToObj(later -> new StageLink(stages.get(later - 1).sends, stages.get(later).sends))
                .toList();
        boolean isWhole = stages.size() == pipeline.size()
                && stages.stream().flatMap(stage -> stage.sends.stream()).allMatch(RankCall::isWhole);
        schedule = isWhole
                ? Schedule.of(
                                links,
                                stages.size() > 2
                                        ? new StageLink(stages.get(stages.size() - 1).sends, stages.get(0).sends)
                                                .calls.size()
                                        : 0)
                        .orElse(null)
                : null;
    }

    /** @param originNs the run's */
    Stream<StepRow<StageStep>> rows(long originNs) {
        TimeSpan span = schedule == null ? null : span(schedule);
        return stages.stream().map(stage -> {
            StepFigures times = stage.step.figures().times();
            return CaptureStep.of(stage.step)
                    .with(new StageStep(
                            pipeline,
                            stage.number,
                            times == null ? null : times.computingNs(),
                            times != null && times.pipelineWaitNs() != null
                                    ? times.pipelineWaitNs()
                                    : PipelineWaits.of(stage.calls),
                            schedule,
                            span == null ? null : span.shifted(-originNs),
                            waitsOf(stage, span, originNs)));
        });
    }

    private TimeSpan span(Schedule known) {
        // Without the first stage's kernels, the second's first receive shows when the step began.
        long startNs = stages.get(0)
                .onDevice()
                .orElse(stages.get(1).sends.get(0).call().aligned())
                .startNs();
        return new TimeSpan(startNs, Math.max(startNs, workEndNs(finishingStage(known))));
    }

    private Stage finishingStage(Schedule known) {
        return stages.get(known.kind() == Schedule.Kind.FORWARD_ONLY ? stages.size() - 1 : 0);
    }

    /** After its last receive the stage has one pass left. That is over when it stops for a group that the passes do not use. */
    private static long workEndNs(Stage stage) {
        long lastSendNs = stage.lastSendEndNs();
        long firstSendNs = stage.sends.get(0).call().aligned().endNs();
        Map<Boolean, List<RankCall>> areLater = stage.calls.stream()
                .filter(call -> call.call().aligned().startNs() >= firstSendNs)
                .collect(Collectors.partitioningBy(call -> call.call().aligned().startNs() >= lastSendNs));
        Set<JobGroup> ofPasses = requireNonNull(areLater.get(false)).stream()
                .filter(call -> !call.isSend())
                .map(RankCall::group)
                .collect(Collectors.toSet());
        return requireNonNull(areLater.get(true)).stream()
                .filter(call -> !ofPasses.contains(call.group())
                        && 2 * call.exposedWithin(call.call().durationNs())
                                >= call.call().durationNs())
                .mapToLong(call -> call.call().aligned().startNs())
                .min()
                .orElse(stage.onDevice().map(TimeSpan::endNs).orElse(lastSendNs));
    }

    private List<StageStep.Wait> waitsOf(Stage stage, @Nullable TimeSpan span, long originNs) {
        List<StageStep.Wait> waits = new ArrayList<>();
        long coveredUntilNs = span == null ? Long.MIN_VALUE : span.startNs();
        for (RankCall send : PipelineWaits.byStart(stage.sends)) {
            long startNs = send.call().aligned().startNs();
            long lengthNs = send.waitSpan().map(TimeSpan::durationNs).orElse(0L);
            long skippedNs = Math.max(startNs, coveredUntilNs) - startNs;
            if (skippedNs < lengthNs) {
                coveredUntilNs = startNs + lengthNs;
                waits.add(new StageStep.Wait(
                        span == null ? null : phaseOf(stage, send),
                        new TimeSpan(startNs + skippedNs, coveredUntilNs).shifted(-originNs),
                        send.exposedWithin(lengthNs) - send.exposedWithin(skippedNs),
                        send.call().slice()));
            }
        }
        if (span != null
                && stage.number != finishingStage(requireNonNull(schedule)).number
                && stage.lastSendEndNs() < span.endNs()) {
            TimeSpan rest = new TimeSpan(stage.lastSendEndNs(), span.endNs());
            waits.add(new StageStep.Wait(StageStep.Phase.COOL_DOWN, rest.shifted(-originNs), rest.durationNs(), null));
        }
        return waits;
    }

    /** The last stage gets no gradient. Its backward passes start after its first input, or in GPipe after its last. */
    private StageStep.Phase phaseOf(Stage stage, RankCall send) {
        boolean isLast = stage.number == links.size();
        boolean isGpipe = requireNonNull(schedule).kind() == Schedule.Kind.GPIPE;
        StageLink link = links.get(isLast ? stage.number - 1 : stage.number);
        long metNs = send.match().lastStartNs;
        long firstInputNs = stage.number == 0
                ? Long.MIN_VALUE
                : links.get(stage.number - 1).calls.get(0).match().lastStartNs;
        if (metNs
                <= Math.max(
                        firstInputNs,
                        !isLast ? link.firstBackwardStartNs() : isGpipe ? link.lastForwardStartNs() : Long.MIN_VALUE)) {
            return StageStep.Phase.WARM_UP;
        }
        return metNs > (isGpipe ? link.lastForwardStartNs() : link.lastSteadyStartNs())
                ? StageStep.Phase.COOL_DOWN
                : StageStep.Phase.STEADY;
    }
}
