package dev.ridgeline.advice;

import static dev.ridgeline.text.Message.duration;

import dev.ridgeline.fusion.BaselineSplit;
import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.GradientGroups;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The best plan for a problem, beside the current one and the baselines. */
final class PlanComparison {
    final BucketSchedule best;
    private final FusionInput input;
    private final CostFit fit;
    private final BucketLimits limits;
    private final List<Warning> warnings;
    private final List<NamedPlan> baselines = new ArrayList<>();

    PlanComparison(FusionInput input, CostFit fit, BucketLimits limits, List<Warning> warnings) {
        this.input = input;
        this.fit = fit;
        this.limits = limits;
        this.warnings = warnings;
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
        best = lists.areSeveral() ? bestKnown(solved) : solved;
        long oversized = best.slots().stream()
                .filter(slot -> slot.bytes() > limits.bucketBytes())
                .count();
        if (oversized > 0) {
            warnings.add(
                    Note.of(WarningCode.OVERSIZED_GRADIENT, "advice.oversized", Message.count(oversized, "gradient")));
        }
    }

    /** Whether a gain is more than the steps differ by, and more than an error in an assumed start-up cost. */
    Verdict judge() {
        boolean survives = !fit.assumed() || gainsAtHalfAndDoubleStartUpNs().allMatch(gainNs -> gainNs > 0);
        return gainNs() > spreadNs() && survives ? Verdict.IMPROVES : Verdict.NO_GAIN;
    }

    Message explain() {
        long gainNs = gainNs();
        if (judge() == Verdict.IMPROVES) {
            LongSummaryStatistics gains = input.byStep().stream()
                    .mapToLong(step -> gain(step, fit.cost()))
                    .summaryStatistics();
            Object range = gains.getMin() == gains.getMax()
                    ? ""
                    : Message.of(
                            "advice.gain_range", duration(gains.getMin()), duration(gains.getMax()), gains.getCount());
            Object sensitivity = !fit.assumed()
                    ? ""
                    : Message.of(
                            "advice.sensitivity",
                            duration(gainsAtHalfAndDoubleStartUpNs().toArray()[0]),
                            duration(gainsAtHalfAndDoubleStartUpNs().toArray()[1]));
            return Message.of(
                    "advice.improves",
                    best.ends().size() == 1
                            ? Message.of("advice.one_bucket_is")
                            : Message.of("advice.buckets_are", best.ends().size()),
                    duration(gainNs),
                    range,
                    sensitivity);
        }
        if (gainNs < 0) {
            return Message.of("advice.breaks_limits", duration(-gainNs));
        }
        if (gainNs == 0) {
            return Message.of(
                    "advice.keep", limits.equals(BucketLimits.NONE) ? "" : Message.of("advice.within_limits"));
        }
        return Message.of(
                "advice.keep_small_gain",
                duration(gainNs),
                gainNs > spreadNs()
                        ? Message.of("advice.depends_on_start_up")
                        : Message.of("advice.within_spread", duration(spreadNs())));
    }

    FusionResult advice(@Nullable Verdict verdict, Message explanation, @Nullable Long measuredTailNs) {
        List<FusionPlan> rows = new ArrayList<>();
        if (input.current() != null) {
            rows.add(new NamedPlan(
                    NamedPlan.CURRENT, input.replayCurrent(input.typical().readyTimes(), fit.cost())));
        }
        rows.add(new NamedPlan(NamedPlan.RECOMMENDED, best));
        rows.addAll(baselines);
        return new FusionResult(
                verdict,
                explanation,
                input.current() == null ? null : gainNs(),
                measuredTailNs,
                fit,
                input,
                null,
                rows,
                warnings);
    }

    long gainNs() {
        return gain(input.typical().readyTimes(), fit.cost());
    }

    private void addBaseline(String name, Function<Gradients, List<Integer>> rule) {
        baselines.add(new NamedPlan(
                name, input.lists().replay(fit.cost(), input.lists().cutEach(rule))));
    }

    /** Lists that were solved apart can get in each other's way, and then a simpler plan may win. */
    private BucketSchedule bestKnown(BucketSchedule solved) {
        warnings.add(Note.of(WarningCode.INTERLEAVED_TYPES, "advice.interleaved"));
        Stream<BucketSchedule> others = Stream.concat(
                baselines.stream().map(NamedPlan::schedule),
                Stream.ofNullable(input.current()).map(ends -> input.lists().replay(fit.cost(), ends)));
        return Stream.concat(
                        Stream.of(solved),
                        others.filter(plan -> plan.ends().size() <= limits.buckets()
                                && plan.slots().stream().allMatch(slot -> slot.bytes() <= limits.bucketBytes())))
                .min(Comparator.comparingLong(BucketSchedule::finishNs)
                        .thenComparingInt(plan -> plan.ends().size()))
                .orElseThrow();
    }

    private LongStream gainsAtHalfAndDoubleStartUpNs() {
        return LongStream.of(fit.alphaNs() / 2, fit.alphaNs() * 2)
                .map(alphaNs -> gain(input.typical().readyTimes(), new CollectiveCost(alphaNs, fit.nsPerByte())));
    }

    private long spreadNs() {
        return Statistics.spread(input.byStep().stream()
                .mapToLong(step -> input.replayCurrent(step, fit.cost()).tailNs()));
    }

    private long gain(long[] readyNs, CollectiveCost cost) {
        return input.replayCurrent(readyNs, cost).finishNs()
                - input.lists().replay(readyNs, cost, best.ends()).finishNs();
    }
}
