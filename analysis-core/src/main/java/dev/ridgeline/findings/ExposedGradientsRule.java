package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.StandardScenarios;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gradient communication that outlasts backward. */
final class ExposedGradientsRule implements FindingRule {
    private static final String NAME = "exposed_gradients";

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<StepRow<StepSummary>> steps = facts.steps().rows().stream()
                .filter(row -> row.figures().backward().tailNs() != null)
                .toList();
        if (steps.isEmpty()
                && facts.groups().groups().stream()
                        .flatMap(group -> group.operations().stream())
                        .anyMatch(operation -> operation.content() == GroupTraffic.Content.GRADIENTS)) {
            return List.of(Finding.cannotTell(
                    NAME, Message.of("findings.gradients.no_backward"), Message.of("findings.gradients.record")));
        } else if (steps.isEmpty()) {
            return List.of(Finding.cannotTell(
                    NAME, Message.of("findings.gradients.unknown"), Message.of("findings.gradients.record")));
        }
        // A warm-up step would dominate a sum.
        long typicalNs = Statistics.median(steps.stream().mapToLong(ExposedGradientsRule::tailOf));
        long totalNs = typicalNs * steps.size() / RunFacts.ranksIn(steps);
        Message typical = Message.duration(typicalNs);
        if (!facts.matters(totalNs)) {
            return List.of(Finding.fine(NAME, "findings.gradients.fine", typical));
        }
        FusionResult advice = facts.advice();
        Stragglers stragglers = facts.stragglers();
        long promisedNs = LongStream.of(stragglers.gainNs(), stragglers.uncapturedNs())
                .filter(facts::matters)
                .sum();
        boolean beyondCost = advice.verdict() == Verdict.NOT_THE_BOTTLENECK;
        boolean isWaiting = beyondCost
                && (promisedNs > 0 || !facts.pairsRanks() || facts.waits().missingRanks() > 0);
        long stepsOfRank = steps.size() / RunFacts.ranksIn(steps);
        // Waiting is for the straggler finding to promise. Only a lone rank, of which that can say nothing, keeps it
        // here.
        long ownNs = isWaiting && (promisedNs > 0 || facts.pairsRanks())
                ? advice.plan(NamedPlan.CURRENT).orElseThrow().tailNs() * stepsOfRank
                : promisedNs == 0
                        ? totalNs
                        : Math.max(0, Math.min(totalNs, leastTailNs(steps) * stepsOfRank - stragglers.uncapturedNs()));
        if (advice.verdict() == Verdict.IMPROVES) {
            ownNs = Math.min(ownNs, advice.stepGainNs() * stepsOfRank);
        } else if (advice.verdict() == Verdict.NEEDS_GRADIENTS) {
            ownNs = Math.min(ownNs, roomNs(steps));
        } else if (advice.isSentByOptimizer()) {
            ownNs = Math.min(ownNs, exposedNs(steps) * stepsOfRank);
        }
        return List.of(new Finding(
                        NAME,
                        Finding.Status.FOUND,
                        ownNs,
                        isWaiting
                                ? Message.of("findings.gradients.waiting", typical)
                                : Message.of("findings.gradients.found", typical),
                        // Where ranks meet in several groups, the one that comes last to a bucket need not be the
                        // cause.
                        List.of(
                                beyondCost && facts.jobOfAll().hasSubgroups()
                                        ? Message.of("advice.not_the_bottleneck")
                                        : advice.text()),
                        beyondCost && !isWaiting ? Message.of("findings.gradients.slow") : remedy(advice),
                        placeOf(facts, Collections.max(steps, Comparator.comparingLong(ExposedGradientsRule::tailOf))))
                .remediedBy(betterSplit(facts)));
    }

    private static @Nullable Change betterSplit(RunFacts facts) {
        return facts.advice().verdict() == Verdict.IMPROVES
                ? facts.replay().flatMap(StandardScenarios::bestSplit).orElse(null)
                : null;
    }

    private static Message remedy(FusionResult advice) {
        if (advice.isSentByOptimizer()) {
            return Message.of("findings.gradients.hooks");
        }
        if (advice.verdict() == Verdict.IMPROVES) {
            return Message.of("findings.gradients.split", Message.duration(advice.stepGainNs()));
        }
        if (advice.verdict() == Verdict.NOT_THE_BOTTLENECK) {
            return Message.of("findings.gradients.late");
        }
        return Message.of(advice.verdict() == Verdict.NO_GAIN ? "findings.gradients.less" : "findings.gradients.sizes");
    }

    private static Finding.@Nullable TimelineLocation placeOf(RunFacts facts, StepRow<StepSummary> worst) {
        CaptureStep<StepSummary> step = CaptureStep.of(worst);
        return facts
                .run
                .narrowed(
                        Set.of(step.capture()),
                        Set.of(),
                        Set.of(),
                        step.step() == null ? Set.of() : Set.of(requireNonNull(step.step())))
                .buckets()
                .rows()
                .stream()
                .filter(row -> CaptureStep.of(row).id().equals(step.id()))
                .mapToLong(row -> row.figures().startNs() + row.figures().durationNs())
                .max()
                .stream()
                .mapToObj(endNs -> new Finding.TimelineLocation(
                        step.member(), step.step(), new TimeSpan(endNs - tailOf(worst), endNs), null))
                .findFirst()
                .orElse(null);
    }

    /** The typical tail of the rank that waits least. */
    private static long leastTailNs(List<StepRow<StepSummary>> steps) {
        return Lists.groupBy(steps, RunFacts::rankTitleOf).values().stream()
                .mapToLong(own -> Statistics.median(own.stream().mapToLong(ExposedGradientsRule::tailOf)))
                .min()
                .orElseThrow();
    }

    private static long tailOf(StepRow<StepSummary> row) {
        return requireNonNull(row.figures().backward().tailNs());
    }

    private static long exposedNs(List<StepRow<StepSummary>> steps) {
        return Statistics.median(steps.stream()
                .map(row -> row.figures().backward())
                .mapToLong(backward -> requireNonNullElse(backward.gradientCommNs(), 0L)
                        - requireNonNullElse(backward.hiddenNs(), 0L)));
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
                / RunFacts.ranksIn(steps);
    }
}
