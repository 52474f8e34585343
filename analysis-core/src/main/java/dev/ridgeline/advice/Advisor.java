package dev.ridgeline.advice;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.Shortfalls;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.List;

/** Decides what a change of split can do for a run, and says why. */
public final class Advisor {
    private final Evidence evidence;
    private final List<Warning> warnings;
    private final Question question;
    private final long measuredTailNs;

    private Advisor(Evidence evidence, Question question, List<Warning> warnings) {
        this.question = question;
        this.evidence = evidence;
        this.warnings = warnings;
        this.measuredTailNs = evidence.measuredTailNs();
    }

    public static Advice advise(RunAnalysis run) {
        return advise(run, Question.OPEN);
    }

    public static Advice advise(RunAnalysis run, Question question) {
        Report<StepRow<Observation>> observed = run.detail(Observation::of);
        if (observed.rows().isEmpty()) {
            boolean sawBackward = run.backward().rows().stream()
                    .anyMatch(row -> row.figures().backwardSpanNs() != null
                            || row.figures().fpBpNs() != null);
            return new Advice(
                    Verdict.NO_GRADIENT_COMMUNICATION,
                    sawBackward
                            ? "No gradient communication was found: no all-reduce or reduce-scatter is issued between "
                                    + "the start of a backward pass and the optimizer."
                            : "No gradient communication was found, because the profile shows no backward pass to look "
                                    + "for it in. Profile a training step with ProfilerActivity.CPU and NPU, and keep "
                                    + "trace_view.json or the database.",
                    null,
                    null,
                    null,
                    null,
                    null,
                    List.of(),
                    observed.warnings());
        }
        return new Advisor(new Evidence(observed.rows()), question, new ArrayList<>(observed.warnings())).advise();
    }

    private Advice advise() {
        if (evidence.leftOut > 0) {
            warnings.add(Note.of(
                    "other_layouts",
                    "Left out %s whose gradients or buckets differ from the most common ones, as in a warm-up "
                            + "step or another pipeline stage. Choose them with --step or --rank.",
                    Units.count(evidence.leftOut, "rank-step")));
        }
        List<CostFit.Sample> samples = evidence.costSamples();
        CostFit traced = samples.isEmpty() ? null : CostFit.of(samples);
        CostFit fit = traced == null && !evidence.hasGradients() ? null : question.costOver(traced, warnings);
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
                    Verdict.NEEDS_GRADIENTS, explanation, null, measuredTailNs, fit, null, null, List.of(), warnings);
        }
        // Waiting is a fact of the cluster that was recorded, whichever one is asked about.
        return judge(fit, question.cluster() != null && traced != null ? traced : fit);
    }

    private Advice judge(CostFit fit, CostFit recorded) {
        List<Gradients> byStep = evidence.gradientsByStep();
        Gradients typical = evidence.typical(byStep);
        if (Gradients.alternate(evidence.layout.types())) {
            warnings.add(Note.of(
                    "interleaved_types",
                    "Data types alternate among the gradients. "
                            + "The plans treat them as one, but frameworks keep a bucket open for each, so they will "
                            + "form other buckets."));
        } else {
            typical = typical.ofKinds(evidence.layout.types());
        }
        Problem problem =
                new Problem(typical, byStep, evidence.layout.ends(), evidence.layout.types(), Problem.WORLD_GROUP);
        Comparison comparison = new Comparison(problem, fit, question.limits(), warnings);
        Schedule current = comparison.replay(evidence.layout.ends());
        if (byStep.size() == 1) {
            warnings.add(
                    Note.of(
                            "single_step",
                            "The advice rests on one step, so its step-to-step spread is unknown. Record five or more (schedule active=5)."));
        }
        long replayedTailNs = Schedule.replay(problem.typical(), recorded.cost(), current.ends())
                .tailNs();
        String replay = "Replayed without waiting, the current split has a tail of %s, against %s measured."
                .formatted(Units.duration(replayedTailNs), Units.duration(measuredTailNs));
        if (measuredTailNs <= 2 * replayedTailNs) {
            return comparison.advice(
                    comparison.judge(current), comparison.explain(current) + " " + replay, measuredTailNs, warnings);
        }
        return comparison.advice(
                Verdict.NOT_THE_BOTTLENECK,
                "Fusion is not the bottleneck. %s The other %s is waiting that no split removes%s. The best split would gain %s."
                        .formatted(
                                replay,
                                Units.duration(measuredTailNs - replayedTailNs),
                                Waiting.describe(evidence, recorded.cost()),
                                Units.duration(comparison.gainNs(current))),
                measuredTailNs,
                warnings);
    }
}
