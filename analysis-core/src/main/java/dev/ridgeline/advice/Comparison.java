package dev.ridgeline.advice;

import dev.ridgeline.fusion.Baseline;
import dev.ridgeline.fusion.CapRule;
import dev.ridgeline.fusion.CapSearch;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.LimitedSolver;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The best plan for a problem, beside the current one and the baselines. */
final class Comparison {
    final Schedule best;

    private final Problem problem;
    private final CostFit fit;
    private final Limits limits;

    Comparison(Problem problem, CostFit fit, Limits limits, List<Warning> warnings) {
        this.problem = problem;
        this.fit = fit;
        this.limits = limits;
        Gradients gradients = problem.typical();
        this.best = LimitedSolver.optimal(gradients, fit.cost(), limits)
                .orElseThrow(() -> new RidgelineException(
                        ("No split of these %s keeps to the limits: with one data type and group in a bucket, it "
                                        + "needs at least %s. Raise --max-buckets or --max-bucket-bytes.")
                                .formatted(
                                        Units.bytes(gradients.bytes(0, gradients.count())),
                                        Units.count(
                                                LimitedSolver.fewestBuckets(gradients, limits.bucketBytes()),
                                                "bucket"))));
        long oversized = best.slots().stream()
                .filter(slot -> slot.bytes() > limits.bucketBytes())
                .count();
        if (oversized > 0) {
            warnings.add(Note.of(
                    "oversized_gradient",
                    "%s alone larger than --max-bucket-bytes, each in a bucket of its own.",
                    Units.count(oversized, "gradient")));
        }
    }

    Schedule replay(List<Integer> ends) {
        return Schedule.replay(problem.typical(), fit.cost(), ends);
    }

    /** Whether a gain is more than the steps differ by, and more than an error in an assumed start-up cost. */
    Verdict judge(Schedule current) {
        boolean survives = !fit.assumed()
                || LongStream.of(fit.alphaNs() / 2, fit.alphaNs() * 2)
                        .allMatch(alphaNs -> gain(problem.typical(), new Cost(alphaNs, fit.nsPerByte()), current) > 0);
        return gainNs(current) > spreadNs(current) && survives ? Verdict.IMPROVES : Verdict.NO_GAIN;
    }

    String explain(Schedule current) {
        long gainNs = gainNs(current);
        if (judge(current) == Verdict.IMPROVES) {
            LongSummaryStatistics gains = problem.byStep().stream()
                    .mapToLong(step -> gain(step, fit.cost(), current))
                    .summaryStatistics();
            String range = gains.getMin() == gains.getMax()
                    ? ""
                    : " (%s to %s over %d steps)"
                            .formatted(
                                    Units.duration(gains.getMin()), Units.duration(gains.getMax()), gains.getCount());
            return "A better split exists: %s predicted to gain %s a step%s."
                    .formatted(
                            best.ends().size() == 1
                                    ? "1 bucket is"
                                    : best.ends().size() + " buckets are",
                            Units.duration(gainNs),
                            range);
        }
        if (gainNs <= 0) {
            return "Keep the current split: none %sfinishes earlier."
                    .formatted(limits.equals(Limits.NONE) ? "" : "within the limits ");
        }
        return "Keep the current split: the best one would gain %s, which %s."
                .formatted(
                        Units.duration(gainNs),
                        gainNs > spreadNs(current)
                                ? "depends on the assumed start-up cost"
                                : "is within the step-to-step spread of " + Units.duration(spreadNs(current)));
    }

    Advice advice(
            @Nullable Verdict verdict, String explanation, @Nullable Long measuredTailNs, List<Warning> warnings) {
        List<FusionPlan> rows = new ArrayList<>();
        Schedule current = problem.current() == null ? null : replay(problem.current());
        if (current != null) {
            rows.add(new NamedPlan(NamedPlan.CURRENT, current));
        }
        rows.add(new NamedPlan(NamedPlan.RECOMMENDED, best));
        CapSearch.of(problem.typical(), fit.cost(), CapRule.CLOSE_ON_REACHING, limits)
                .best()
                .ifPresent(cap -> rows.add(new NamedPlan(
                        "best_single_cap",
                        CapRule.CLOSE_ON_REACHING.replay(problem.typical(), fit.cost(), cap.lowestBytes()))));
        for (Baseline baseline : Baseline.values()) {
            rows.add(new NamedPlan(
                    baseline.name().toLowerCase(Locale.ROOT), replay(baseline.ends(problem.typical(), fit.cost()))));
        }
        return new Advice(
                verdict,
                explanation,
                current == null ? null : gainNs(current),
                measuredTailNs,
                fit,
                problem,
                null,
                rows,
                warnings);
    }

    long gainNs(Schedule current) {
        return current.finishNs() - best.finishNs();
    }

    private long spreadNs(Schedule current) {
        return Statistics.spread(problem.byStep().stream()
                .mapToLong(step ->
                        Schedule.replay(step, fit.cost(), current.ends()).tailNs()));
    }

    private long gain(Gradients gradients, Cost cost, Schedule current) {
        return Schedule.replay(gradients, cost, current.ends()).finishNs()
                - Schedule.replay(gradients, cost, best.ends()).finishNs();
    }
}
