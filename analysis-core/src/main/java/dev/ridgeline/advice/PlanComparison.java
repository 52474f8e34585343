package dev.ridgeline.advice;

import dev.ridgeline.fusion.BaselineSplit;
import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.SplitSearch;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The best plan for a problem, beside the current one and the baselines. */
final class PlanComparison {
    /** The search makes no change that gains less than this share of the noise. */
    private static final int NOISE_PER_CHANGE = 40;

    final BucketSchedule best;
    final StepPredictor predictor;
    private final FusionInput input;
    private final CostFit fit;
    private final BucketLimits limits;
    private final List<Warning> warnings;
    private final Map<String, BucketSchedule> baselines = new LinkedHashMap<>();

    PlanComparison(
            FusionInput input,
            CostFit fit,
            @Nullable MeasuredStep measured,
            BucketLimits limits,
            List<Warning> warnings) {
        this.input = input;
        this.fit = fit;
        this.limits = limits;
        this.warnings = warnings;
        predictor = new StepPredictor(input, fit, measured);
        GradientGroups lists = input.lists();
        BucketSchedule solved = lists.best(fit.cost(), limits)
                .orElseThrow(() -> new UserException(
                        "advice.limits",
                        Message.bytes(lists.all.bytes(0, lists.all.count())),
                        Message.count(lists.fewestBuckets(limits.bucketBytes()), "bucket")));
        BucketCapSearch.of(lists.largest(), fit.cost(), BucketCapRule.CLOSE_ON_REACHING, limits)
                .best()
                .ifPresent(cap -> addBaseline(
                        "best_single_cap", list -> BucketCapRule.CLOSE_ON_REACHING.ends(list, cap.lowestBytes())));
        for (BaselineSplit baseline : BaselineSplit.values()) {
            addBaseline(baseline.name().toLowerCase(Locale.ROOT), list -> baseline.ends(list, fit.cost()));
        }
        if (lists.areSeveral()) {
            warnings.add(Note.of(WarningCode.INTERLEAVED_TYPES, "advice.interleaved"));
        }
        best = lists.areSeveral()
                ? bestKnown(solved)
                : measured != null && (predictor.hasEffects() || fit.varies())
                        ? searched(solved, measured.noiseNs() / NOISE_PER_CHANGE)
                        : solved;
        long oversized = best.slots().stream()
                .filter(slot -> slot.bytes() > limits.bucketBytes())
                .count();
        if (oversized > 0) {
            warnings.add(
                    Note.of(WarningCode.OVERSIZED_GRADIENT, "advice.oversized", Message.count(oversized, "gradient")));
        }
    }

    /** The verdict on the best plan's gain. */
    GainVerdict judge() {
        return new GainVerdict(input, fit, predictor, best.ends(), limits);
    }

    FusionResult advice(@Nullable Verdict verdict, Message explanation) {
        List<FusionPlan> rows = new ArrayList<>();
        if (input.current() != null) {
            rows.add(predictor.plan(
                    NamedPlan.CURRENT, input.replayCurrent(input.typical().readyTimes(), fit.cost())));
        }
        NamedPlan recommended = predictor.plan(NamedPlan.RECOMMENDED, best);
        rows.add(recommended);
        baselines.forEach((name, schedule) -> rows.add(predictor.plan(name, schedule)));
        MeasuredStep measured = predictor.measured;
        return new FusionResult(
                verdict,
                explanation,
                recommended.gainNs(),
                measured == null ? null : measured.tailNs(),
                measured == null ? null : measured.stepNs(),
                fit,
                input,
                predictor,
                null,
                rows,
                warnings);
    }

    private void addBaseline(String name, Function<Gradients, List<Integer>> rule) {
        baselines.put(name, input.lists().replay(fit.cost(), input.lists().cutEach(rule)));
    }

    /** Lists that were solved apart can get in each other's way, and then a simpler plan may win. */
    private BucketSchedule bestKnown(BucketSchedule solved) {
        return Stream.concat(
                        Stream.of(solved),
                        others().filter(plan -> plan.ends().size() <= limits.buckets()
                                && plan.slots().stream().allMatch(slot -> slot.bytes() <= limits.bucketBytes())))
                .min(Comparator.comparingLong((BucketSchedule plan) -> doneNs(plan.ends()))
                        .thenComparingInt(plan -> plan.ends().size()))
                .orElseThrow();
    }

    /**
     * The solver knows nothing of the effects on computing, and its plan, with the fewest buckets, leaves no slack for a
     * slow transfer. Without such effects, only plans that finish as early as the solver's are considered.
     */
    private BucketSchedule searched(BucketSchedule solved, long leastGainNs) {
        GradientGroups lists = input.lists();
        ToLongFunction<List<Integer>> timeOf = ends -> {
            BucketSchedule plan = lists.replay(fit.cost(), ends);
            boolean allowed = lists.keepsKindsApart(ends)
                    && limits.allow(plan)
                    && (predictor.hasEffects() || plan.finishNs() <= solved.finishNs());
            return allowed ? predictor.expectedDoneNs(ends) : Long.MAX_VALUE;
        };
        List<Integer> bestOther = others().map(BucketSchedule::ends)
                .min(Comparator.comparingLong(timeOf))
                .orElseThrow();
        List<Integer> ends = SplitSearch.improve(solved.ends(), timeOf, leastGainNs);
        if (timeOf.applyAsLong(bestOther) < timeOf.applyAsLong(ends)) {
            ends = SplitSearch.improve(bestOther, timeOf, leastGainNs);
        }
        return lists.replay(fit.cost(), ends);
    }

    private Stream<BucketSchedule> others() {
        return Stream.concat(
                baselines.values().stream(),
                Stream.ofNullable(input.current()).map(ends -> input.lists().replay(fit.cost(), ends)));
    }

    private long doneNs(List<Integer> ends) {
        return predictor.doneNs(input.typical().readyTimes(), fit.cost(), ends);
    }
}
