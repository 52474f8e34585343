package dev.ridgeline.whatif;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.StepRow;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * One figure for the steps of a run: the median over the steps of their mean over the ranks. Where roles are the steps,
 * each role has its median, and those add up.
 */
public final class TypicalStep {
    /** A last step has no gap, so it is left out where gaps are more than this share of a step. */
    private static final double NOTABLE_GAP = 0.005;

    /** For each role and each of its steps, the places of the ranks' rows. */
    private final List<List<List<Integer>>> roles;

    private final boolean lacksDriverWaits;

    /** @param counts which of the rows are of chosen ranks */
    TypicalStep(List<StepRow<StepSummary>> steps, Predicate<StepRow<StepSummary>> counts) {
        lacksDriverWaits = steps.stream()
                .allMatch(step ->
                        step.role() != null && requireNonNullElse(timesOf(step).gapNs(), 0L) == 0);
        roles =
                Lists.groupBy(
                                SameSteps.of(steps, counts),
                                ranks -> String.valueOf(steps.get(ranks.get(0)).role()))
                        .values()
                        .stream()
                        .map(all -> lacksItsGap(all, steps) ? all.subList(0, all.size() - 1) : all)
                        .toList();
    }

    /** Of the run's comparable steps; empty if it has none. */
    public static Optional<Long> measuredNs(RunAnalysis run) {
        List<StepRow<StepSummary>> steps = run.comparable().summaries().rows().stream()
                .filter(step -> step.figures().times() != null)
                .toList();
        return steps.isEmpty()
                ? Optional.empty()
                : Optional.of(new TypicalStep(steps, step -> true)
                        .medianNs(place -> timesOf(steps.get(place)).stepNs()));
    }

    long medianNs(IntToLongFunction lengthNs) {
        return overRoles(steps -> Statistics.median(lengthsOf(steps, lengthNs)));
    }

    /** Unlike the median, it has the stalls that come only now and then. */
    long meanNs(IntToLongFunction lengthNs) {
        return overRoles(
                steps -> Math.round(lengthsOf(steps, lengthNs).average().orElseThrow()));
    }

    /** A rollout whose iterations are steps counts as often as it has them. */
    private long overRoles(ToLongFunction<List<List<Integer>>> ofRole) {
        int fewest = roles.stream().mapToInt(List::size).min().orElseThrow();
        return roles.stream()
                .mapToLong(steps -> ofRole.applyAsLong(steps)
                        * (roles.size() == 1 ? 1 : Math.round((double) steps.size() / fewest)))
                .sum();
    }

    /** The driver waits for the last rank of a role. Where a role is captured or chosen alone, no gap shows that. */
    private LongStream lengthsOf(List<List<Integer>> steps, IntToLongFunction lengthNs) {
        return steps.stream()
                .map(ranks -> ranks.stream().mapToLong(lengthNs::applyAsLong).summaryStatistics())
                .mapToLong(all -> lacksDriverWaits ? all.getMax() : all.getSum() / all.getCount());
    }

    private boolean lacksItsGap(List<List<Integer>> all, List<StepRow<StepSummary>> steps) {
        IntToLongFunction gapNs =
                place -> requireNonNullElse(timesOf(steps.get(place)).gapNs(), 0L);
        return all.size() > 1
                && steps.get(all.get(0).get(0)).role() == null
                && all.get(all.size() - 1).stream().allMatch(place -> gapNs.applyAsLong(place) == 0)
                && (double) Statistics.median(lengthsOf(all.subList(0, all.size() - 1), gapNs))
                        > NOTABLE_GAP
                                * (double) Statistics.median(lengthsOf(
                                        all, place -> timesOf(steps.get(place)).stepNs()));
    }

    static StepFigures timesOf(StepRow<StepSummary> step) {
        return requireNonNull(step.figures().times());
    }
}
