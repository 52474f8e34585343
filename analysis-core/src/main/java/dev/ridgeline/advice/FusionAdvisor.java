package dev.ridgeline.advice;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.TunedGraph;
import dev.ridgeline.analysis.kernels.OverlapSlowdown;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a change of split can do for a run, and says why. */
public final class FusionAdvisor {
    private final RunAnalysis run;
    private final FusionOptions options;
    private final List<Warning> warnings;
    private final boolean ranksLeftOut;
    private final @Nullable Integer missingRanks;

    private FusionAdvisor(FusionOptions options, List<Warning> warnings, RunAnalysis run) {
        this.run = run;
        this.missingRanks = run.missingRanks();
        this.ranksLeftOut = run.leavesRanksOut();
        this.options = options;
        this.warnings = new ArrayList<>(warnings);
    }

    public static FusionResult advise(RunAnalysis run) {
        return advise(run, FusionOptions.DEFAULT);
    }

    /** A run whose gradients cannot be used still has everything else. */
    public static FusionResult adviseIfPossible(RunAnalysis run) {
        try {
            return advise(run);
        } catch (RidgelineException unusable) {
            return FusionResult.withoutPlans(null, Message.reason(unusable), List.of());
        }
    }

    /** @throws RidgelineException if a tuning run's markers cannot be used, or no split keeps to the limits */
    public static FusionResult advise(RunAnalysis chosen, FusionOptions options) {
        return advise(chosen, options, null);
    }

    /** @param target the framework that the advice is for, since Megatron splits only the first pipeline stage */
    public static FusionResult advise(RunAnalysis chosen, FusionOptions options, @Nullable Framework target) {
        return unworded(chosen, options, target == Framework.MEGATRON).reworded(chosen.run.wording());
    }

    private static FusionResult unworded(RunAnalysis chosen, FusionOptions options, boolean prefersFirstStage) {
        RunAnalysis run = chosen.comparable();
        Report<StepRow<TunedGraph>> tuned = chosen.tunedGraphs();
        Report<StepRow<ObservedStep>> observed = run.detail(ObservedStep::of);
        FusionAdvisor advisor = new FusionAdvisor(
                options,
                Stream.concat(observed.warnings().stream(), tuned.warnings().stream())
                        .distinct()
                        .toList(),
                run);
        if (!tuned.rows().isEmpty()) {
            return advisor.adviseTuned(
                    tuned.rows().stream().map(StepRow::figures).toList(), observed.rows());
        }
        if (options.current() != null) {
            throw new UserException("advice.current_not_allowed");
        }
        Map<String, Boolean> isLater = new HashMap<>();
        List<StepRow<ObservedStep>> first = observed.rows().stream()
                .filter(row -> prefersFirstStage
                        && !isLater.computeIfAbsent(row.capture(), unseen -> ObservedSteps.isLaterStage(row)))
                .toList();
        return observed.rows().isEmpty()
                ? advisor.nothingFound()
                : advisor.adviseObserved(
                        new ObservedSteps(first.isEmpty() ? observed.rows() : first, advisor.warnings));
    }

    private FusionResult nothingFound() {
        if (run.hasIncomparableSteps() && run.members().isEmpty()) {
            return FusionResult.withoutPlans(null, Message.of("advice.nothing_whole"), warnings);
        }
        run.requireSteps();
        boolean sawBackward = run.backward().rows().stream()
                .anyMatch(row ->
                        row.figures().backwardSpanNs() != null || row.figures().fpBpNs() != null);
        return FusionResult.withoutPlans(
                Verdict.NO_GRADIENT_COMMUNICATION,
                Message.of(sawBackward ? "advice.none_found" : "advice.none_without_backward"),
                warnings);
    }

    private FusionResult adviseObserved(ObservedSteps evidence) {
        if (evidence.first().origin() == BucketOrigin.WRAPPED_MODULES) {
            warnings.add(Note.of(WarningCode.SHARDED_BY_MODULE, "advice.sharded"));
        }
        CostFit traced = tracedCost(evidence);
        if (!evidence.hasGradients()) {
            CostFit fit = traced == null ? null : options.costOver(traced, warnings);
            return new FusionResult(
                    Verdict.NEEDS_GRADIENTS,
                    FusedCollectivesAdvice.explain(evidence, fit),
                    null,
                    evidence.typicalWorst(ObservedStep::tailNs),
                    Statistics.median(LongStream.of(evidence.stepNs())),
                    fit,
                    null,
                    null,
                    null,
                    List.of(),
                    warnings);
        }
        if (ranksLeftOut) {
            warnings.add(Note.of(WarningCode.RANKS_LEFT_OUT, "advice.ranks_left_out"));
        }
        FusionInput input = evidence.problem();
        long blockedNs = evidence.typicalWorst(ObservedStep::blockedNs);
        if (blockedNs > 0) {
            warnings.add(Note.of(WarningCode.BLOCKING_COLLECTIVES, "advice.blocking", Message.duration(blockedNs)));
        }
        if (input.deferred()) {
            warnings.add(Note.of(WarningCode.NOT_OVERLAPPED, "advice.not_overlapped"));
        }
        return judge(input, traced, evidence);
    }

    /** The ranks of a graph have no common start, so each gradient is as late as on the slowest of them. */
    private FusionResult adviseTuned(List<TunedGraph> ranks, List<StepRow<ObservedStep>> observed) {
        List<GradientSummary.Row> rows = ranks.get(0).rows();
        List<TunedGraph> alike =
                ranks.stream().filter(rank -> rank.rows().equals(rows)).toList();
        if (alike.size() < ranks.size()) {
            warnings.add(Note.of(
                    WarningCode.OTHER_LAYOUTS,
                    "advice.other_gradients",
                    Message.count(ranks.size() - alike.size(), "capture")));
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
        List<StepRow<ObservedStep>> ofGraph = observed.stream()
                .filter(row -> row.figures().layout().gradientBytes().equals(LongArrayList.wrap(bytes)))
                .toList();
        ObservedSteps evidence = ofGraph.isEmpty() ? null : new ObservedSteps(ofGraph, warnings);
        if (options.current() == null) {
            warnings.add(Note.of(WarningCode.TUNING_RUN, "advice.tuning_run"));
        }
        FusionInput input =
                FusionInput.of(list, byStep, requireNonNullElse(options.current(), List.of(bytes.length - 1)));
        return judge(
                input, evidence == null ? null : tracedCost(evidence), options.current() == null ? evidence : null);
    }

    /** @param evidence null if the current split was not measured */
    private FusionResult judge(FusionInput input, @Nullable CostFit traced, @Nullable ObservedSteps evidence) {
        CostFit fit = options.costOver(traced, warnings);
        // Waiting is a fact of the recording, whichever cost is asked about.
        MeasuredStep measured = evidence == null
                ? null
                : MeasuredStep.of(
                        evidence,
                        (traced != null ? traced : fit).cost(),
                        OverlapSlowdown.of(run).orElse(null));
        PlanComparison comparison = new PlanComparison(input, fit, measured, options.limits(), warnings);
        if (input.byStep().size() == 1) {
            warnings.add(Note.of(WarningCode.SINGLE_STEP, "advice.single_step"));
        }
        fit.beyondSamples(comparison.best).ifPresent(warnings::add);
        GainVerdict gain = comparison.judge();
        if (evidence == null || measured == null) {
            return comparison.advice(gain.verdict(), gain.explain());
        }
        if (measured.origin() == BucketOrigin.OPTIMIZER) {
            return comparison.advice(
                    Verdict.NO_GAIN, Message.of("advice.in_optimizer", Message.duration(measured.tailNs())));
        }
        ReplayText replay = new ReplayText(input, fit.cost(), measured);
        long waitingNs = measured.tailNs() - replay.recordedTailNs;
        if (waitingNs <= replay.recordedTailNs) {
            replay.disagreement().ifPresent(warnings::add);
            return comparison.advice(
                    gain.verdict(),
                    Message.sentences(
                            replay.premise(),
                            gain.explain(),
                            replay.step(comparison.predictor, comparison.best),
                            replay.agreement(),
                            replay.effects(comparison.predictor.effects)));
        }
        return comparison.advice(
                Verdict.NOT_THE_BOTTLENECK,
                Message.sentences(
                        Message.of("advice.not_the_bottleneck"),
                        replay.agreement(),
                        WaitingExplanation.describe(
                                evidence,
                                measured.cost(),
                                waitingNs,
                                ranksLeftOut
                                        ? WaitingExplanation.OtherRanks.NOT_CHOSEN
                                        : Objects.equals(missingRanks, 0)
                                                ? WaitingExplanation.OtherRanks.NONE
                                                : WaitingExplanation.OtherRanks.NOT_CAPTURED),
                        replay.premise(),
                        Message.of("advice.best_would_gain", Message.duration(gain.gainNs))));
    }

    private @Nullable CostFit tracedCost(ObservedSteps evidence) {
        if (evidence.payloadScale() != 1) {
            warnings.add(Note.of(
                    WarningCode.PAYLOAD_SCALED,
                    "advice.payload_scaled",
                    String.format(Locale.ROOT, "%.3g", evidence.payloadScale())));
        }
        List<CostFit.Sample> samples = evidence.costSamples();
        int missing = requireNonNullElse(missingRanks, 0);
        if (missing > 0 && !ranksLeftOut) {
            warnings.add(Note.of(WarningCode.RANKS_MISSING, "advice.ranks_missing", Message.count(missing, "rank")));
        }
        return samples.isEmpty()
                ? null
                : CostFit.of(
                        samples,
                        missing > 0
                                || (missingRanks == null
                                        && evidence.steps.get(0).size() == 1
                                        && samples.stream().allMatch(sample -> sample.transitNs() == null)));
    }

    private static long[] latest(Stream<long[]> ranks) {
        return ranks.reduce((one, other) -> IntStream.range(0, one.length)
                        .mapToLong(index -> Math.max(one[index], other[index]))
                        .toArray())
                .orElseThrow();
    }
}
