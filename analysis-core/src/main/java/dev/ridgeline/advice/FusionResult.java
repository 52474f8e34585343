package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.kernels.OverlapSlowdown;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.fusion.targets.FrameworkSetting;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * See {@link FusionAdvice}.
 *
 * @param input what the plans split; null if there are none
 * @param setting the text of the export that was asked for
 */
public record FusionResult(
        @Nullable Verdict verdict,
        Message text,
        @Nullable Long gainNs,
        @Nullable Long measuredTailNs,
        @Nullable Long measuredStepNs,
        @Nullable CostFit cost,
        @Nullable FusionInput input,
        @Nullable StepPredictor predictor,
        @Nullable Message setting,
        List<FusionPlan> rows,
        List<Warning> warnings)
        implements FusionAdvice, HasMessage {
    /** @param verdict null where the run could not be judged at all */
    public static FusionResult withoutPlans(@Nullable Verdict verdict, Message text, List<Warning> warnings) {
        return new FusionResult(verdict, text, null, null, null, null, null, null, null, List.of(), warnings);
    }

    @Override
    public String explanation() {
        return text.english();
    }

    public @Nullable Long lowerBoundNs() {
        return input == null || cost == null ? null : Math.round(input.typical().lowerBoundNs(cost.cost()));
    }

    /** Whether no split can be better than the recommended one; null if there is none. */
    public @Nullable Boolean isOptimal() {
        return input == null
                ? null
                : !input.lists().areSeveral() && !requireNonNull(predictor).hasEffects();
    }

    /** The factor by which communication slows the backward kernels beside it; null if the recording cannot tell. */
    public @Nullable Double computeSlowdown() {
        return Optional.ofNullable(predictor)
                .map(known -> known.measured)
                .map(MeasuredStep::slowdown)
                .map(OverlapSlowdown::factor)
                .orElse(null);
    }

    public boolean isSentByOptimizer() {
        return predictor != null && predictor.measured != null && predictor.measured.origin() == BucketOrigin.OPTIMIZER;
    }

    /** The gain, without what only a replay that is too long has of it. */
    public long stepGainNs() {
        Long stepNs = plan(NamedPlan.RECOMMENDED).orElseThrow().stepNs();
        return Math.min(
                requireNonNull(gainNs),
                (stepNs == null || measuredStepNs == null) ? Long.MAX_VALUE : measuredStepNs - stepNs);
    }

    /** @throws RidgelineException if there is no plan */
    public FusionInput solved() {
        if (input == null) {
            throw new UserException("advice.no_plan", text);
        }
        return input;
    }

    FusionResult reworded(UnaryOperator<Message> wording) {
        return new FusionResult(
                verdict,
                wording.apply(text),
                gainNs,
                measuredTailNs,
                measuredStepNs,
                cost,
                input,
                predictor,
                setting,
                rows,
                Note.reworded(warnings, wording));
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
    public FusionResult withCustom(List<Integer> ends) {
        FusionInput.checkEnds("--ends", ends, solved().typical().count());
        return with(
                List.of(requireNonNull(predictor)
                        .plan(
                                NamedPlan.CUSTOM,
                                solved().lists().replay(requireNonNull(cost).cost(), ends))),
                setting,
                List.of());
    }

    /** A tuning run is the graph compiler's, and any other run with gradients is PyTorch's. */
    public Framework likelyTarget() {
        return !Note.select(warnings, WarningCode.TUNING_RUN).isEmpty() ? Framework.HCCL_INDEX : Framework.DDP;
    }

    public FusionResult exportedTo(Framework target, BucketLimits limits) {
        FusionInput known = solved();
        Framework.SettingRequest job = new Framework.SettingRequest(
                known.lists(),
                requireNonNull(cost).cost(),
                limits,
                chosen().map(NamedPlan::ends).orElse(null),
                known.types(),
                known.groups(),
                known.laterStage());
        FrameworkSetting formed =
                target.settingFor(job).orElseThrow(() -> new UserException("advice.target_cannot", target.label()));
        boolean differs = plan(NamedPlan.CUSTOM)
                .filter(own -> !own.ends().equals(formed.formed().ends()))
                .isPresent();
        return with(formed)
                .with(
                        List.of(),
                        formed.text(),
                        differs ? List.of(Message.of("advice.target_differs", target.label())) : List.of());
    }

    public FusionResult with(FrameworkSetting exported) {
        return with(
                Stream.concat(
                                Stream.of(requireNonNull(predictor).plan(NamedPlan.EXPORTED, exported.formed())),
                                Stream.ofNullable(exported.fallback())
                                        .map(fallback ->
                                                requireNonNull(predictor).plan("exported_single_cap", fallback)))
                        .toList(),
                exported.text(),
                exported.caveats());
    }

    /** How much of a collective neither start-up nor transfer explains; null without a cost. */
    public @Nullable Long delayNs(Bucket bucket) {
        return cost == null ? null : Math.max(0, WaitingExplanation.delayNs(bucket, cost.cost()));
    }

    /** The chosen buckets as they would have run in this step; none if the step is of another model. */
    public List<BucketSchedule.Slot> suggestionFor(StepDetail step) {
        Optional<ObservedStep> seen = ObservedStep.of(step).findFirst();
        TimeSpan backward = seen.map(ObservedStep::backward).orElse(null);
        if (cost == null
                || input == null
                || backward == null
                || !seen.get()
                        .layout()
                        .gradientBytes()
                        .equals(LongArrayList.wrap(input.typical().sizes()))) {
            return List.of();
        }
        FusionInput.Round round = input.roundOfBackward()
                .getOrDefault(
                        backward,
                        new FusionInput.Round(backward.startNs(), seen.get().readyNs()));
        return input
                .lists()
                .replay(round.readyNs(), cost.cost(), chosen().orElseThrow().ends())
                .slots()
                .stream()
                .map(slot -> new BucketSchedule.Slot(
                        slot.bytes(), round.originNs() + slot.startNs(), round.originNs() + slot.endNs()))
                .toList();
    }

    /** New plans come right after the chosen one, and replace those of the same name. */
    private FusionResult with(List<NamedPlan> added, @Nullable Message newSetting, List<Message> caveats) {
        List<FusionPlan> plans = new ArrayList<>(rows);
        plans.removeIf(row -> added.stream().anyMatch(plan -> plan.name().equals(row.name())));
        List<String> names = plans.stream().map(FusionPlan::name).toList();
        plans.addAll(Math.max(names.indexOf(NamedPlan.RECOMMENDED), names.indexOf(NamedPlan.CUSTOM)) + 1, added);
        return new FusionResult(
                verdict,
                text,
                gainNs,
                measuredTailNs,
                measuredStepNs,
                cost,
                input,
                predictor,
                newSetting,
                plans,
                Stream.<Warning>concat(
                                warnings.stream(), caveats.stream().map(caveat -> new Note(WarningCode.EXPORT, caveat)))
                        .toList());
    }
}
