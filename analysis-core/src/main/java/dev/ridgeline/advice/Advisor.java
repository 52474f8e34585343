package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.TunedGraph;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a change of split can do for a run, and says why. */
public final class Advisor {
    private final Question question;
    private final List<Warning> warnings;
    private final boolean ranksLeftOut;

    private Advisor(Question question, List<Warning> warnings, boolean ranksLeftOut) {
        this.ranksLeftOut = ranksLeftOut;
        this.question = question;
        this.warnings = new ArrayList<>(warnings);
    }

    public static Advice advise(RunAnalysis run) {
        return advise(run, Question.OPEN);
    }

    /** A run whose gradients cannot be used still has everything else. */
    public static Advice adviseIfPossible(RunAnalysis run) {
        try {
            return advise(run);
        } catch (RidgelineException unusable) {
            return Advice.withoutPlans(null, String.valueOf(unusable.getMessage()), null, null, List.of());
        }
    }

    /** @throws RidgelineException if a tuning run's markers cannot be used, or no split keeps to the limits */
    public static Advice advise(RunAnalysis run, Question question) {
        Report<StepRow<TunedGraph>> tuned = run.tunedGraphs();
        Report<StepRow<Observation>> observed = run.detail(Observation::of);
        Advisor advisor = new Advisor(
                question,
                Stream.concat(observed.warnings().stream(), tuned.warnings().stream())
                        .distinct()
                        .toList(),
                run.leavesRanksOut());
        if (!tuned.rows().isEmpty()) {
            return advisor.adviseTuned(
                    tuned.rows().stream().map(StepRow::figures).toList(), observed.rows());
        }
        if (question.current() != null) {
            throw new RidgelineException(
                    "--current goes with a list, a bank or a tuning run; this profile shows its own split. Leave it out.");
        }
        return observed.rows().isEmpty()
                ? advisor.nothingFound(run)
                : advisor.adviseObserved(new Evidence(observed.rows(), advisor.warnings));
    }

    private Advice nothingFound(RunAnalysis run) {
        run.requireSteps();
        boolean sawBackward = run.backward().rows().stream()
                .anyMatch(row ->
                        row.figures().backwardSpanNs() != null || row.figures().fpBpNs() != null);
        return Advice.withoutPlans(
                Verdict.NO_GRADIENT_COMMUNICATION,
                sawBackward
                        ? "No gradient communication was found: no data-parallel all-reduce or reduce-scatter is issued between "
                                + "the start of a backward pass and the optimizer."
                        : "No gradient communication was found, because the profile shows no backward pass to look "
                                + "for it in. Profile a training step with ProfilerActivity.CPU and NPU, and keep "
                                + "trace_view.json or the database.",
                null,
                null,
                warnings);
    }

    private Advice adviseObserved(Evidence evidence) {
        CostFit traced = tracedCost(evidence);
        if (!evidence.hasGradients()) {
            CostFit fit = traced == null ? null : question.costOver(traced, warnings);
            return Advice.withoutPlans(
                    Verdict.NEEDS_GRADIENTS,
                    FusedOnly.explain(evidence, fit),
                    evidence.typicalWorst(Observation::tailNs),
                    fit,
                    warnings);
        }
        if (ranksLeftOut) {
            warnings.add(
                    Note.of(
                            "ranks_left_out",
                            "Waiting for a rank that --rank leaves out cannot be told from a collective's own cost, which may be fitted too high."));
        }
        Problem problem = evidence.problem();
        long blockedNs = evidence.typicalWorst(Observation::blockedNs);
        if (blockedNs > 0) {
            warnings.add(Note.of(
                    "blocking_collectives",
                    "The collectives block compute: backward stands still for %s a step. That time was taken out of the ready "
                            + "times, so every plan, the current one too, is shown as it would run with asynchronous collectives. "
                            + "While they block, a single bucket is fastest.",
                    Units.duration(blockedNs)));
        }
        if (problem.deferred()) {
            warnings.add(Note.of(
                    "not_overlapped",
                    "No bucket leaves before backward has ended. The other plans send each as soon as it is full, "
                            + "so they need overlap switched on, such as Megatron's --overlap-grad-reduce."));
        }
        return judge(problem, traced, evidence);
    }

    /** The ranks of a graph have no common start, so each gradient is as late as on the slowest of them. */
    private Advice adviseTuned(List<TunedGraph> ranks, List<StepRow<Observation>> observed) {
        List<GradientSummary.Row> rows = ranks.get(0).rows();
        List<TunedGraph> alike =
                ranks.stream().filter(rank -> rank.rows().equals(rows)).toList();
        if (alike.size() < ranks.size()) {
            warnings.add(Note.of(
                    "other_layouts",
                    "Left out %s whose gradients differ from the first one's. Choose them with --rank.",
                    Units.count(ranks.size() - alike.size(), "capture")));
        }
        long[] bytes = rows.stream().mapToLong(GradientSummary.Row::bytes).toArray();
        GradientList list = new GradientList(
                bytes,
                latest(alike.stream().map(TunedGraph::readyNs)),
                rows.stream().map(GradientSummary.Row::type).toList(),
                rows.stream().map(GradientSummary.Row::group).toList(),
                List.of());
        List<long[]> byStep = IntStream.range(
                        0,
                        alike.stream()
                                .mapToInt(rank -> rank.readyNsByStep().size())
                                .min()
                                .orElseThrow())
                .mapToObj(step ->
                        latest(alike.stream().map(rank -> rank.readyNsByStep().get(step))))
                .toList();
        List<StepRow<Observation>> ofGraph = observed.stream()
                .filter(row -> row.figures().layout().gradientBytes().equals(LongArrayList.wrap(bytes)))
                .toList();
        Evidence evidence = ofGraph.isEmpty() ? null : new Evidence(ofGraph, warnings);
        if (question.current() == null) {
            warnings.add(
                    Note.of(
                            "tuning_run",
                            "A tuning run sends all gradients in one bucket, and that is the current plan here. "
                                    + "Training uses the script's split (give it with --current) or else the hccl_default row's."));
        }
        Problem problem = Problem.of(list, byStep, requireNonNullElse(question.current(), List.of(bytes.length - 1)));
        return judge(
                problem, evidence == null ? null : tracedCost(evidence), question.current() == null ? evidence : null);
    }

    /** @param evidence null if the current split was not measured */
    private Advice judge(Problem problem, @Nullable CostFit traced, @Nullable Evidence evidence) {
        CostFit fit = question.costOver(traced, warnings);
        Comparison comparison = new Comparison(problem, fit, question.limits(), warnings);
        if (problem.byStep().size() == 1) {
            warnings.add(
                    Note.of(
                            "single_step",
                            "The advice rests on one step, so its step-to-step spread is unknown. Record five or more (schedule active=5)."));
        }
        fit.beyondSamples(comparison.best).ifPresent(warnings::add);
        if (evidence == null) {
            return comparison.advice(comparison.judge(), comparison.explain(), null);
        }
        // Waiting is a fact of the recording, whichever cost is asked about.
        Cost recorded = (traced != null ? traced : fit).cost();
        boolean whatIf = !recorded.equals(fit.cost());
        long measuredTailNs = evidence.typicalWorst(Observation::tailNs);
        long replayedTailNs =
                problem.replayCurrent(problem.typical().readyTimes(), recorded).tailNs();
        String replay = "Replayed without waiting%s, the current split has a tail of %s, against %s measured."
                .formatted(
                        whatIf ? " at the recorded cost" : "",
                        Units.duration(replayedTailNs),
                        Units.duration(measuredTailNs));
        String premise = whatIf
                ? "At the cost asked about, the current split has a tail of %s. "
                        .formatted(Units.duration(
                                problem.replayCurrent(problem.typical().readyTimes(), fit.cost())
                                        .tailNs()))
                : "";
        if (measuredTailNs <= 2 * replayedTailNs) {
            return comparison.advice(comparison.judge(), premise + comparison.explain() + " " + replay, measuredTailNs);
        }
        return comparison.advice(
                Verdict.NOT_THE_BOTTLENECK,
                "Fusion is not the bottleneck. %s The other %s is waiting that no split removes%s %sThe best split would gain %s."
                        .formatted(
                                replay,
                                Units.duration(measuredTailNs - replayedTailNs),
                                Waiting.describe(evidence, recorded, ranksLeftOut),
                                premise,
                                Units.duration(comparison.gainNs())),
                measuredTailNs);
    }

    private @Nullable CostFit tracedCost(Evidence evidence) {
        if (evidence.payloadScale() != 1) {
            warnings.add(Note.of(
                    "payload_scaled",
                    "The gradients are %.3g times the collectives' payloads, as when a reduce-scatter states one shard or "
                            + "buckets are sent in another type. The cost is per byte of gradient.",
                    evidence.payloadScale()));
        }
        List<CostFit.Sample> samples = evidence.costSamples();
        return samples.isEmpty() ? null : CostFit.of(samples);
    }

    private static long[] latest(Stream<long[]> ranks) {
        return ranks.reduce((one, other) -> IntStream.range(0, one.length)
                        .mapToLong(index -> Math.max(one[index], other[index]))
                        .toArray())
                .orElseThrow();
    }
}
