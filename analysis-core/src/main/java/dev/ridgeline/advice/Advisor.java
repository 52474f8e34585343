package dev.ridgeline.advice;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.Shortfalls;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.fusion.Solver;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/** Decides what a change of split can do for a run, and says why. */
public final class Advisor {
    private final Evidence evidence;
    private final List<Warning> warnings;
    private final long measuredTailNs;

    private Advisor(Evidence evidence, List<Warning> warnings) {
        this.evidence = evidence;
        this.warnings = warnings;
        this.measuredTailNs = evidence.measuredTailNs();
    }

    public static Advice advise(RunAnalysis run) {
        Report<StepRow<Observation>> observed = run.detail(Observation::of);
        if (observed.rows().isEmpty()) {
            return new Advice(
                    Verdict.NO_GRADIENT_COMMUNICATION,
                    "No gradient communication was found: no all-reduce or reduce-scatter is issued between the start of a backward pass and the optimizer.",
                    null,
                    null,
                    null,
                    LongList.of(),
                    List.of(),
                    observed.warnings());
        }
        return new Advisor(new Evidence(observed.rows()), new ArrayList<>(observed.warnings())).advise();
    }

    private Advice advise() {
        if (evidence.leftOut > 0) {
            warnings.add(Note.of(
                    "other_layouts",
                    "Left out %s whose gradients or buckets differ from the most common ones, as in a warm-up step or another pipeline stage. Choose them with --step or --rank.",
                    Units.count(evidence.leftOut, "rank-step")));
        }
        List<CostFit.Sample> samples = evidence.costSamples();
        CostFit fit = samples.isEmpty() ? null : CostFit.of(samples);
        if (fit != null && fit.assumed()) {
            warnings.add(Note.of(
                    "cost_assumed",
                    "The start-up cost of %s is assumed, because the collectives do not show it. Record at profiler_level Level1, with buckets of very different sizes.",
                    Units.duration(fit.alphaNs())));
        }
        if (!evidence.hasGradients() || fit == null) {
            String explanation =
                    "Only %s visible, not the size of each gradient, so no other split can be judged. No split could hide more than the tail of %s. %s"
                            .formatted(
                                    evidence.layout.buckets() == 1
                                            ? "one fused collective is"
                                            : evidence.layout.buckets() + " fused collectives are",
                                    Units.duration(measuredTailNs),
                                    Shortfalls.howToRecordSizes(
                                            !evidence.layout.ends().isEmpty()));
            return new Advice(
                    Verdict.NEEDS_GRADIENTS,
                    explanation,
                    null,
                    measuredTailNs,
                    fit,
                    LongList.of(),
                    List.of(),
                    warnings);
        }
        return judge(fit);
    }

    private Advice judge(CostFit fit) {
        List<Gradients> byStep = evidence.gradientsByStep();
        Gradients typical = evidence.typical(byStep);
        Schedule current = Schedule.replay(typical, fit.cost(), evidence.layout.ends());
        Schedule best = Solver.optimal(typical, fit.cost());
        long gainNs = current.finishNs() - best.finishNs();
        long spreadNs = Statistics.spread(byStep.stream()
                .mapToLong(step ->
                        Schedule.replay(step, fit.cost(), current.ends()).tailNs()));
        LongSummaryStatistics gains = byStep.stream()
                .mapToLong(step -> gain(step, fit.cost(), current, best))
                .summaryStatistics();
        if (byStep.size() == 1) {
            warnings.add(
                    Note.of(
                            "single_step",
                            "The advice rests on one step, so its step-to-step spread is unknown. Record five or more (schedule active=5)."));
        }
        String replay = "Replayed without waiting, the current split has a tail of %s, against %s measured."
                .formatted(Units.duration(current.tailNs()), Units.duration(measuredTailNs));
        Verdict verdict;
        String explanation;
        if (measuredTailNs > 2 * current.tailNs()) {
            verdict = Verdict.NOT_THE_BOTTLENECK;
            explanation =
                    "Fusion is not the bottleneck. %s The other %s is waiting that no split removes%s. The best split would gain %s."
                            .formatted(
                                    replay,
                                    Units.duration(measuredTailNs - current.tailNs()),
                                    Waiting.describe(evidence, fit.cost()),
                                    Units.duration(gainNs));
        } else if (gainNs > spreadNs
                && (!fit.assumed() || survivesOtherStartUpCosts(typical, fit.cost(), current, best))) {
            verdict = Verdict.IMPROVES;
            String range = byStep.size() == 1
                    ? ""
                    : " (%s to %s over %d steps)"
                            .formatted(Units.duration(gains.getMin()), Units.duration(gains.getMax()), byStep.size());
            explanation = "A better split exists: %s are predicted to gain %s a step%s. %s"
                    .formatted(Units.count(best.ends().size(), "bucket"), Units.duration(gainNs), range, replay);
        } else {
            verdict = Verdict.NO_GAIN;
            String reason = gainNs == 0
                    ? "none finishes earlier"
                    : "the best one would gain %s, which %s"
                            .formatted(
                                    Units.duration(gainNs),
                                    gainNs > spreadNs
                                            ? "depends on the assumed start-up cost"
                                            : "is within the step-to-step spread of " + Units.duration(spreadNs));
            explanation = "Keep the current split: %s. %s".formatted(reason, replay);
        }
        return new Advice(
                verdict,
                explanation,
                gainNs,
                measuredTailNs,
                fit,
                evidence.layout.gradientBytes(),
                List.of(new NamedPlan(NamedPlan.CURRENT, current), new NamedPlan(NamedPlan.RECOMMENDED, best)),
                warnings);
    }

    private static boolean survivesOtherStartUpCosts(Gradients gradients, Cost cost, Schedule current, Schedule best) {
        return LongStream.of(cost.alphaNs() / 2, cost.alphaNs() * 2)
                .allMatch(alphaNs -> gain(gradients, new Cost(alphaNs, cost.nsPerByte()), current, best) > 0);
    }

    private static long gain(Gradients gradients, Cost cost, Schedule current, Schedule best) {
        return Schedule.replay(gradients, cost, current.ends()).finishNs()
                - Schedule.replay(gradients, cost, best.ends()).finishNs();
    }
}
