package dev.ridgeline.advice;

import static dev.ridgeline.text.Message.sentences;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An earlier prediction beside what a later run achieved.
 *
 * @param applied whether the later run has the plan's buckets; null if it does not show its own
 */
public record PlanCheck(
        String oldRun,
        SavedPlan plan,
        @Nullable Boolean applied,
        long achievedTailNs,
        @Nullable Long achievedGainNs,
        @Nullable Long achievedStepNs,
        Message text)
        implements HasMessage {
    /** @throws RidgelineException if the later run has no gradient communication to measure */
    public static PlanCheck of(String oldRun, SavedPlan plan, RunAnalysis run, FusionResult later) {
        Long tailNs = later.measuredTailNs();
        if (tailNs == null) {
            throw new UserException("advice.check_no_tail", later.text());
        }
        Boolean applied = later.plan(NamedPlan.CURRENT)
                .map(FusionPlan::bucketBytes)
                .or(() -> run.backward().rows().stream()
                        .flatMap(row -> Stream.ofNullable(row.figures().bucketBytes()))
                        .reduce((earlier, last) -> last))
                .map(plan.bucketBytes()::equals)
                .orElse(null);
        Long beforeNs = plan.measuredTailNs();
        Long predictedGainNs = plan.gainNs();
        List<Message> text = new ArrayList<>();
        text.add(describeStep(plan, later.measuredStepNs()));
        text.add(Message.of(
                "advice.check", plan.name(), oldRun, Message.duration(plan.tailNs()), Message.duration(tailNs)));
        if (beforeNs != null && predictedGainNs != null && plan.stepNs() == null) {
            text.add(Message.of(
                    "advice.check_gain",
                    Message.duration(beforeNs),
                    Message.word(beforeNs >= tailNs ? "gain" : "loss"),
                    Message.duration(Math.abs(beforeNs - tailNs)),
                    Message.word(predictedGainNs >= 0 ? "gain" : "loss"),
                    Message.duration(Math.abs(predictedGainNs))));
        }
        long planned = plan.bucketBytes().stream().mapToLong(Long::longValue).sum();
        long sent = later.input() == null
                ? planned
                : Arrays.stream(later.solved().typical().sizes()).sum();
        if (sent != planned) {
            text.add(Message.of("advice.check_other_model", Message.bytes(planned), Message.bytes(sent)));
        } else if (applied == null) {
            text.add(Message.of("advice.check_unknown"));
        } else if (!applied) {
            text.add(Message.of("advice.check_not_applied"));
        }
        if (later.verdict() == Verdict.NOT_THE_BOTTLENECK) {
            text.add(Message.of("advice.check_waiting"));
        }
        return new PlanCheck(
                oldRun,
                plan,
                applied,
                tailNs,
                beforeNs == null ? null : beforeNs - tailNs,
                later.measuredStepNs(),
                sentences(text.toArray()));
    }

    /** A plan that was saved without a predicted step has only its tail to check. */
    private static Message describeStep(SavedPlan plan, @Nullable Long achievedNs) {
        Long predictedNs = plan.stepNs();
        if (predictedNs == null || achievedNs == null) {
            return Message.EMPTY;
        }
        long beforeNs = requireNonNull(plan.measuredStepNs());
        long lowNs = requireNonNull(plan.stepLowNs());
        long highNs = requireNonNull(plan.stepHighNs());
        return Message.of(
                lowNs <= achievedNs && achievedNs <= highNs ? "advice.check_step_within" : "advice.check_step_outside",
                Message.duration(achievedNs),
                Message.duration(predictedNs),
                Message.duration(lowNs),
                Message.duration(highNs),
                Message.duration(beforeNs),
                Message.word(beforeNs >= achievedNs ? "gain" : "loss"),
                Message.duration(Math.abs(beforeNs - achievedNs)));
    }
}
