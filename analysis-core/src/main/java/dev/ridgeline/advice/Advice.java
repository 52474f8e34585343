package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.fusion.targets.Setting;
import dev.ridgeline.fusion.targets.Target;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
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
    /** @param verdict null where the run could not be judged at all */
    public static Advice withoutPlans(
            @Nullable Verdict verdict,
            String explanation,
            @Nullable Long measuredTailNs,
            @Nullable CostFit cost,
            List<Warning> warnings) {
        return new Advice(verdict, explanation, null, measuredTailNs, cost, null, null, List.of(), warnings);
    }

    public @Nullable Long lowerBoundNs() {
        return problem == null || cost == null
                ? null
                : Math.round(problem.typical().lowerBoundNs(cost.cost()));
    }

    /** @throws RidgelineException if there is no plan */
    public Problem solved() {
        if (problem == null) {
            throw new RidgelineException("There is no plan. " + explanation);
        }
        return problem;
    }

    public Optional<NamedPlan> plan(String name) {
        return rows.stream()
                .filter(row -> row.name().equals(name))
                .map(NamedPlan.class::cast)
                .findFirst();
    }

    /** The user's own split if there is one, and else the recommended. */
    public Optional<NamedPlan> chosen() {
        return plan(NamedPlan.CUSTOM).or(() -> plan(NamedPlan.RECOMMENDED));
    }

    /** With a split of the user's own, which exports then follow where a framework can. */
    public Advice withCustom(List<Integer> ends) {
        Problem.checkEnds("--ends", ends, solved().typical().count());
        return with(
                List.of(new NamedPlan(
                        NamedPlan.CUSTOM,
                        solved().lists().replay(requireNonNull(cost).cost(), ends))),
                setting,
                List.of());
    }

    /** A tuning run is the graph compiler's, and any other run with gradients is PyTorch's. */
    public Target likelyTarget() {
        return warnings.stream().anyMatch(warning -> warning.code().equals("tuning_run"))
                ? Target.HCCL_INDEX
                : Target.DDP;
    }

    public Advice exportedTo(Target target, Limits limits) {
        Problem known = solved();
        Target.Job job = new Target.Job(
                known.lists(),
                requireNonNull(cost).cost(),
                limits,
                plan(NamedPlan.CUSTOM).map(NamedPlan::ends).orElse(null),
                known.elementBytes(),
                known.group());
        Setting formed = target.settingFor(job)
                .orElseThrow(() -> new RidgelineException(
                        "%s can form no split within its own limits and those given. Raise --max-buckets or --max-bucket-bytes, or choose another target."
                                .formatted(target.label())));
        boolean strays =
                job.wanted() != null && !job.wanted().equals(formed.formed().ends());
        return with(formed)
                .with(
                        List.of(),
                        formed.text(),
                        strays
                                ? List.of(
                                        "%s cannot form your split exactly, so the setting gives the buckets of the row exported."
                                                .formatted(target.label()))
                                : List.of());
    }

    public Advice with(Setting exported) {
        return with(
                Stream.concat(
                                Stream.of(new NamedPlan(NamedPlan.EXPORTED, exported.formed())),
                                Stream.ofNullable(exported.fallback())
                                        .map(fallback -> new NamedPlan("exported_single_cap", fallback)))
                        .toList(),
                exported.text(),
                exported.caveats());
    }

    /** How much of a collective neither start-up nor transfer explains; null without a cost. */
    public @Nullable Long waitingNs(Bucket bucket) {
        return cost == null ? null : Math.max(0, Waiting.waitingNs(bucket, cost.cost()));
    }

    /** The chosen buckets as they would have run in this step; none if the step is of another model. */
    public List<Schedule.Slot> suggestionFor(StepDetail step) {
        Optional<Observation> seen = Observation.of(step).findFirst();
        TimeSpan backward = seen.map(Observation::backward).orElse(null);
        if (cost == null
                || problem == null
                || backward == null
                || !seen.get()
                        .layout()
                        .gradientBytes()
                        .equals(LongArrayList.wrap(problem.typical().sizes()))) {
            return List.of();
        }
        Problem.Round round = problem.roundOfBackward()
                .getOrDefault(
                        backward,
                        new Problem.Round(backward.startNs(), seen.get().readyNs()));
        return problem
                .lists()
                .replay(round.readyNs(), cost.cost(), chosen().orElseThrow().ends())
                .slots()
                .stream()
                .map(slot -> new Schedule.Slot(
                        slot.bytes(), round.originNs() + slot.startNs(), round.originNs() + slot.endNs()))
                .toList();
    }

    /** New plans come right after the chosen one, and replace their namesakes. */
    private Advice with(List<NamedPlan> added, @Nullable String text, List<String> caveats) {
        List<FusionPlan> plans = new ArrayList<>(rows);
        plans.removeIf(row -> added.stream().anyMatch(plan -> plan.name().equals(row.name())));
        List<String> names = plans.stream().map(FusionPlan::name).toList();
        plans.addAll(Math.max(names.indexOf(NamedPlan.RECOMMENDED), names.indexOf(NamedPlan.CUSTOM)) + 1, added);
        return new Advice(
                verdict,
                explanation,
                gainNs,
                measuredTailNs,
                cost,
                problem,
                text,
                plans,
                Stream.<Warning>concat(warnings.stream(), caveats.stream().map(caveat -> new Note("export", caveat)))
                        .toList());
    }
}
