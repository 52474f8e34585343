package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.StepSummary;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gradient communication that outlasts backward. */
final class ExposedGradients implements Rule {
    private static final String NAME = "exposed_gradients";

    @Override
    public List<Finding> judge(Facts facts) {
        List<StepRow<StepSummary>> steps = facts.steps.rows().stream()
                .filter(row -> row.figures().backward().tailNs() != null)
                .toList();
        if (steps.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME,
                    Phrase.of("gradients.unknown", "No gradient communication is visible."),
                    Phrase.of(
                            "gradients.record",
                            "Profile a training step of a data-parallel job, with ProfilerActivity.CPU and NPU.")));
        }
        // A warm-up step would swamp a sum.
        long typicalNs = Statistics.median(steps.stream().mapToLong(ExposedGradients::tailOf));
        long totalNs = typicalNs * steps.size() / Facts.ranksIn(steps);
        String typical = Units.duration(typicalNs);
        if (!facts.matters(totalNs)) {
            return List.of(Finding.fine(
                    NAME, Phrase.of("gradients.fine", "Gradient communication ends only %s after backward.", typical)));
        }
        Advice advice = facts.advice;
        boolean isWaiting = advice.verdict() == Verdict.NOT_THE_BOTTLENECK;
        // The waiting is the straggler's, and must not be promised twice.
        long ownNs = isWaiting && facts.pairsRanks()
                ? advice.plan(NamedPlan.CURRENT).orElseThrow().tailNs() * steps.size() / Facts.ranksIn(steps)
                : advice.verdict() == Verdict.NEEDS_GRADIENTS ? Math.min(totalNs, roomNs(steps)) : totalNs;
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                ownNs,
                isWaiting
                        ? Phrase.of(
                                "gradients.waiting",
                                "Gradient communication ends %s after backward, but most of that is waiting.",
                                typical)
                        : Phrase.of(
                                "gradients.found",
                                "Gradient communication ends %s after backward in a typical step.",
                                typical),
                List.of(Phrase.quoting(advice.explanation())),
                remedy(advice),
                placeOf(facts, Collections.max(steps, Comparator.comparingLong(ExposedGradients::tailOf)))));
    }

    private static Phrase remedy(Advice advice) {
        if (advice.verdict() == Verdict.IMPROVES) {
            return Phrase.of(
                    "gradients.split",
                    "Use the recommended fusion split, which is predicted to save %s a step.",
                    Units.duration(requireNonNull(advice.gainNs())));
        }
        if (advice.verdict() == Verdict.NOT_THE_BOTTLENECK) {
            return Phrase.of("gradients.late", "Find the rank that comes late before changing the split.");
        }
        return advice.verdict() == Verdict.NO_GAIN
                ? Phrase.of(
                        "gradients.less",
                        "No split hides more. Send less (a narrower type) or less often (gradient accumulation).")
                : Phrase.of("gradients.sizes", "Record each gradient's size, so that a split can be recommended.");
    }

    private static Finding.@Nullable Place placeOf(Facts facts, StepRow<StepSummary> worst) {
        CaptureStep<StepSummary> step = CaptureStep.of(worst);
        return facts.run.narrowed(Set.of(step.capture()), Set.of(), Set.of(), Set.of()).buckets().rows().stream()
                .filter(row -> CaptureStep.of(row).id().equals(step.id()))
                .mapToLong(row -> row.figures().startNs() + row.figures().durationNs())
                .max()
                .stream()
                .mapToObj(endNs ->
                        new Finding.Place(step.member(), step.step(), new TimeSpan(endNs - tailOf(worst), endNs), null))
                .findFirst()
                .orElse(null);
    }

    private static long tailOf(StepRow<StepSummary> row) {
        return requireNonNull(row.figures().backward().tailNs());
    }

    /** How much more the backward passes of one rank could hide. */
    private static long roomNs(List<StepRow<StepSummary>> steps) {
        return Statistics.median(steps.stream()
                        .map(row -> row.figures().backward())
                        .mapToLong(backward -> Math.max(
                                0,
                                requireNonNullElse(backward.backwardSpanNs(), Long.MAX_VALUE / steps.size())
                                        - requireNonNullElse(backward.hiddenNs(), 0L))))
                * steps.size()
                / Facts.ranksIn(steps);
    }
}
