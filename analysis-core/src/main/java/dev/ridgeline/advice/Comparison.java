package dev.ridgeline.advice;

import dev.ridgeline.fusion.Baseline;
import dev.ridgeline.fusion.CapRule;
import dev.ridgeline.fusion.CapSearch;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.Lists;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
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
final class Comparison {
    final Schedule best;
    private final Problem problem;
    private final CostFit fit;
    private final Limits limits;
    private final List<Warning> warnings;
    private final List<NamedPlan> baselines = new ArrayList<>();

    Comparison(Problem problem, CostFit fit, Limits limits, List<Warning> warnings) {
        this.problem = problem;
        this.fit = fit;
        this.limits = limits;
        this.warnings = warnings;
        Lists lists = problem.lists();
        Schedule solved = lists.best(fit.cost(), limits)
                .orElseThrow(() -> new RidgelineException(
                        ("No split of these %s keeps to the limits: with one data type and group in a bucket, it "
                                        + "needs at least %s. Raise --max-buckets or --max-bucket-bytes.")
                                .formatted(
                                        Units.bytes(
                                                lists.all().bytes(0, lists.all().count())),
                                        Units.count(lists.fewestBuckets(limits.bucketBytes()), "bucket"))));
        CapSearch.of(lists.largest(), fit.cost(), CapRule.CLOSE_ON_REACHING, limits)
                .best()
                .ifPresent(cap -> addBaseline(
                        "best_single_cap", list -> CapRule.CLOSE_ON_REACHING.ends(list, cap.lowestBytes())));
        for (Baseline baseline : Baseline.values()) {
            addBaseline(baseline.name().toLowerCase(Locale.ROOT), list -> baseline.ends(list, fit.cost()));
        }
        best = lists.areSeveral() ? bestKnown(solved) : solved;
        long oversized = best.slots().stream()
                .filter(slot -> slot.bytes() > limits.bucketBytes())
                .count();
        if (oversized > 0) {
            warnings.add(Note.of(
                    "oversized_gradient",
                    "A gradient that is larger than --max-bucket-bytes gets a bucket of its own; that concerns %s.",
                    Units.count(oversized, "gradient")));
        }
    }

    /** Whether a gain is more than the steps differ by, and more than an error in an assumed start-up cost. */
    Verdict judge() {
        boolean survives = !fit.assumed() || doubtedGainsNs().allMatch(gainNs -> gainNs > 0);
        return gainNs() > spreadNs() && survives ? Verdict.IMPROVES : Verdict.NO_GAIN;
    }

    String explain() {
        long gainNs = gainNs();
        if (judge() == Verdict.IMPROVES) {
            LongSummaryStatistics gains = problem.byStep().stream()
                    .mapToLong(step -> gain(step, fit.cost()))
                    .summaryStatistics();
            String range = gains.getMin() == gains.getMax()
                    ? ""
                    : " (%s to %s over %d steps)"
                            .formatted(
                                    Units.duration(gains.getMin()), Units.duration(gains.getMax()), gains.getCount());
            String doubt = !fit.assumed()
                    ? ""
                    : " With half or twice the assumed start-up cost, it gains %s or %s."
                            .formatted(
                                    doubtedGainsNs().mapToObj(Units::duration).toArray());
            return "A better split exists: %s predicted to gain %s a step%s.%s"
                    .formatted(
                            best.ends().size() == 1
                                    ? "1 bucket is"
                                    : best.ends().size() + " buckets are",
                            Units.duration(gainNs),
                            range,
                            doubt);
        }
        if (gainNs < 0) {
            return "The current split breaks the limits given. The best one within them finishes %s later."
                    .formatted(Units.duration(-gainNs));
        }
        if (gainNs == 0) {
            return "Keep the current split: none %sfinishes earlier."
                    .formatted(limits.equals(Limits.NONE) ? "" : "within the limits ");
        }
        return "Keep the current split: the best one would gain %s, which %s."
                .formatted(
                        Units.duration(gainNs),
                        gainNs > spreadNs()
                                ? "depends on the assumed start-up cost"
                                : "is within the step-to-step spread of " + Units.duration(spreadNs()));
    }

    Advice advice(@Nullable Verdict verdict, String explanation, @Nullable Long measuredTailNs) {
        List<FusionPlan> rows = new ArrayList<>();
        if (problem.current() != null) {
            rows.add(new NamedPlan(
                    NamedPlan.CURRENT, problem.replayCurrent(problem.typical().readyTimes(), fit.cost())));
        }
        rows.add(new NamedPlan(NamedPlan.RECOMMENDED, best));
        rows.addAll(baselines);
        return new Advice(
                verdict,
                explanation,
                problem.current() == null ? null : gainNs(),
                measuredTailNs,
                fit,
                problem,
                null,
                rows,
                warnings);
    }

    long gainNs() {
        return gain(problem.typical().readyTimes(), fit.cost());
    }

    private void addBaseline(String name, Function<Gradients, List<Integer>> rule) {
        baselines.add(new NamedPlan(
                name, problem.lists().replay(fit.cost(), problem.lists().cutEach(rule))));
    }

    /** Lists that were solved apart can get in each other's way, and then a simpler plan may win. */
    private Schedule bestKnown(Schedule solved) {
        warnings.add(
                Note.of(
                        "interleaved_types",
                        "Data types or groups alternate among the gradients, and each has buckets of its own: an end closes the "
                                + "bucket of its gradient's kind. The kinds were solved apart and replayed together, so the plan may not be the optimum."));
        Stream<Schedule> others = Stream.concat(
                baselines.stream().map(NamedPlan::schedule),
                Stream.ofNullable(problem.current()).map(ends -> problem.lists().replay(fit.cost(), ends)));
        return Stream.concat(
                        Stream.of(solved),
                        others.filter(plan -> plan.ends().size() <= limits.buckets()
                                && plan.slots().stream().allMatch(slot -> slot.bytes() <= limits.bucketBytes())))
                .min(Comparator.comparingLong(Schedule::finishNs)
                        .thenComparingInt(plan -> plan.ends().size()))
                .orElseThrow();
    }

    private LongStream doubtedGainsNs() {
        return LongStream.of(fit.alphaNs() / 2, fit.alphaNs() * 2)
                .map(alphaNs -> gain(problem.typical().readyTimes(), new Cost(alphaNs, fit.nsPerByte())));
    }

    private long spreadNs() {
        return Statistics.spread(problem.byStep().stream()
                .mapToLong(step -> problem.replayCurrent(step, fit.cost()).tailNs()));
    }

    private long gain(long[] readyNs, Cost cost) {
        return problem.replayCurrent(readyNs, cost).finishNs()
                - problem.lists().replay(readyNs, cost, best.ends()).finishNs();
    }
}
