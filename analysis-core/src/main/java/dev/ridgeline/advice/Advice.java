package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.Gradient;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.fusion.targets.Setting;
import dev.ridgeline.fusion.targets.Target;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * See {@link FusionAdvice}.
 *
 * @param problem what the plans split; null if there are none
 * @param setting the text of the export that was asked for
 */
public record Advice(
        @Nullable Verdict verdict,
        String explanation,
        @Nullable Long gainNs,
        @Nullable Long measuredTailNs,
        @Nullable CostFit cost,
        @Nullable Problem problem,
        @Nullable String setting,
        List<FusionPlan> rows,
        List<Warning> warnings)
        implements FusionAdvice {
    public @Nullable Long lowerBoundNs() {
        return problem == null || cost == null
                ? null
                : Math.round(problem.typical().lowerBoundNs(cost.cost()));
    }

    /** @throws RidgelineException if there is no plan */
    public Problem solved() {
        if (problem == null) {
            throw new RidgelineException("There is no plan to export. " + explanation);
        }
        return problem;
    }

    public Advice exportedTo(Target target, Limits limits) {
        Problem known = solved();
        return with(target.settingFor(new Target.Job(
                        known.typical(), requireNonNull(cost).cost(), limits, known.elementBytes(), known.group()))
                .orElseThrow(() -> new RidgelineException(
                        "%s can form no split within its own limits and those given. Raise --max-buckets or --max-bucket-bytes, or choose another target."
                                .formatted(target.label()))));
    }

    public Advice with(Setting exported) {
        List<FusionPlan> plans = new ArrayList<>(rows);
        int place = plans.stream().map(FusionPlan::name).toList().indexOf(NamedPlan.RECOMMENDED) + 1;
        Optional.ofNullable(exported.fallback())
                .ifPresent(fallback -> plans.add(place, new NamedPlan("exported_single_cap", fallback)));
        plans.add(place, new NamedPlan("exported", exported.formed()));
        return new Advice(
                verdict,
                explanation,
                gainNs,
                measuredTailNs,
                cost,
                problem,
                exported.text(),
                plans,
                Stream.<Warning>concat(
                                warnings.stream(),
                                exported.caveats().stream().map(caveat -> new Note("export", caveat)))
                        .toList());
    }

    /** How much of a collective neither start-up nor transfer explains; null without a cost. */
    public @Nullable Long waitingNs(Bucket bucket) {
        return cost == null ? null : Math.max(0, Waiting.waitingNs(bucket, cost.cost()));
    }

    /** The recommended buckets as they would have run in this step; none if the step is of another model. */
    public List<Schedule.Slot> suggestionFor(StepDetail step) {
        long[] gradientBytes = problem == null ? new long[0] : problem.typical().sizes();
        Optional<Observation> seen = Observation.of(step)
                .findFirst()
                .filter(observation -> observation.layout().gradientBytes().equals(LongArrayList.wrap(gradientBytes)));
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
                        new Gradients(gradientBytes, seen.get().readyNs()),
                        cost.cost(),
                        plan.get().ends())
                .slots()
                .stream()
                .map(slot -> new Schedule.Slot(
                        slot.bytes(), backwardStartNs + slot.startNs(), backwardStartNs + slot.endNs()))
                .toList();
    }
}
