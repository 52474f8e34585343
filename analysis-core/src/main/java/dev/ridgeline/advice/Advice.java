package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.Gradient;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * See {@link FusionAdvice}.
 *
 * @param gradientBytes the sizes that the plans split; empty if there are no plans
 */
public record Advice(
        Verdict verdict,
        String explanation,
        @Nullable Long gainNs,
        @Nullable Long measuredTailNs,
        @Nullable CostFit cost,
        LongList gradientBytes,
        List<FusionPlan> rows,
        List<Warning> warnings)
        implements FusionAdvice {
    /** How much of a collective neither start-up nor transfer explains; null without a cost. */
    public @Nullable Long waitingNs(Bucket bucket) {
        return cost == null ? null : Math.max(0, Waiting.waitingNs(bucket, cost.cost()));
    }

    /** The recommended buckets as they would have run in this step; none if the step is of another model. */
    public List<Schedule.Slot> suggestionFor(StepDetail step) {
        Optional<Observation> seen = Observation.of(step)
                .findFirst()
                .filter(observation -> observation.layout().gradientBytes().equals(gradientBytes));
        Optional<FusionPlan> plan = rows.stream()
                .filter(row -> row.name().equals(NamedPlan.RECOMMENDED))
                .findFirst();
        Optional<Gradient> anchor = step.gradients().stream()
                .filter(gradient -> gradient.bucket() != null && gradient.readyNs() != null)
                .reduce((earlier, later) -> later);
        if (cost == null || seen.isEmpty() || plan.isEmpty() || anchor.isEmpty()) {
            return List.of();
        }
        long backwardStartNs = requireNonNull(anchor.get().readyNs())
                - requireNonNull(anchor.get().sinceBackwardNs());
        return Schedule.replay(
                        new Gradients(gradientBytes.toLongArray(), seen.get().readyNs()),
                        cost.cost(),
                        plan.get().ends())
                .slots()
                .stream()
                .map(slot -> new Schedule.Slot(
                        slot.bytes(), backwardStartNs + slot.startNs(), backwardStartNs + slot.endNs()))
                .toList();
    }
}
