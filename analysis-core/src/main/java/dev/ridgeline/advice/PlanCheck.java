package dev.ridgeline.advice;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import java.util.Arrays;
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
        String explanation) {
    /** @throws RidgelineException if the later run has no gradient communication to measure */
    public static PlanCheck of(String oldRun, SavedPlan plan, RunAnalysis run, Advice later) {
        Long tailNs = later.measuredTailNs();
        if (tailNs == null) {
            throw new RidgelineException(
                    "The new run has no measured tail to check the plan against. " + later.explanation());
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
        StringBuilder text = new StringBuilder("The plan '%s' of %s predicted a tail of %s, and this run has %s."
                .formatted(plan.name(), oldRun, Units.duration(plan.tailNs()), Units.duration(tailNs)));
        if (beforeNs != null && predictedGainNs != null) {
            text.append(" Against the earlier tail of %s, that is a %s of %s, where a %s of %s was predicted."
                    .formatted(
                            Units.duration(beforeNs),
                            beforeNs >= tailNs ? "gain" : "loss",
                            Units.duration(Math.abs(beforeNs - tailNs)),
                            predictedGainNs >= 0 ? "gain" : "loss",
                            Units.duration(Math.abs(predictedGainNs))));
        }
        long planned = plan.bucketBytes().stream().mapToLong(Long::longValue).sum();
        long sent = later.problem() == null
                ? planned
                : Arrays.stream(later.solved().typical().sizes()).sum();
        if (sent != planned) {
            text.append(
                    " The runs are not of one model, so this says little: the plan is for %s of gradients, and this run has %s."
                            .formatted(Units.bytes(planned), Units.bytes(sent)));
        } else if (applied == null) {
            text.append(" This run does not show its buckets' sizes, so whether the plan was applied is not known.");
        } else if (!applied) {
            text.append(" The plan was not applied as predicted: this run's buckets are not the plan's.");
        }
        if (later.verdict() == Verdict.NOT_THE_BOTTLENECK) {
            text.append(" Most of this run's tail is waiting, which no prediction includes.");
        }
        return new PlanCheck(
                oldRun, plan, applied, tailNs, beforeNs == null ? null : beforeNs - tailNs, text.toString());
    }
}
