package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.BucketOverheads;
import dev.ridgeline.analysis.kernels.OverlapSlowdown;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ComputeEffects;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.Statistics;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The recorded step that predictions start from, and how well the replay of its split agrees with it.
 *
 * @param byStepNs each step's length
 * @param tailNs the longest tail among the ranks
 * @param sharedTailNs from the end of the last rank's backward
 * @param blockedNs for which collectives held backward up, which no plan includes
 * @param cost the one that was recorded, whichever is asked about
 * @param slowdown null if the recording cannot tell
 */
public record MeasuredStep(
        long[] byStepNs,
        long tailNs,
        long sharedTailNs,
        long blockedNs,
        CollectiveCost cost,
        @Nullable OverlapSlowdown slowdown,
        BucketOverheads overheads,
        BucketOrigin origin) {
    /** Two runs of one job differ by about this share of a step, so a smaller effect or mismatch cannot be confirmed. */
    static final double RUN_TO_RUN = 0.01;

    private static final double TAIL_TOLERANCE = 0.05;

    static MeasuredStep of(ObservedSteps observed, CollectiveCost cost, @Nullable OverlapSlowdown slowdown) {
        return new MeasuredStep(
                observed.stepNs(),
                observed.typicalWorst(ObservedStep::tailNs),
                observed.sharedTailNs(),
                observed.typicalWorst(ObservedStep::blockedNs),
                cost,
                slowdown,
                new BucketOverheads(
                        observed.typical(rank -> rank.overheads().pauseNs()),
                        observed.typical(rank -> rank.overheads().copyBackNs())),
                observed.first().origin());
    }

    public long stepNs() {
        return Statistics.median(LongStream.of(byStepNs));
    }

    long noiseNs() {
        return Math.round(RUN_TO_RUN * (double) stepNs());
    }

    /** By how much a replay of the current split is too long. One of blocking collectives is not meant to agree. */
    long excessNs(FusionInput input, CollectiveCost replayedAt) {
        return blockedNs > 0
                ? 0
                : input.replayCurrent(input.typical().readyTimes(), replayedAt).tailNs() - sharedTailNs;
    }

    boolean contradicts(long excessNs) {
        return (double) Math.abs(excessNs) > Math.max((double) noiseNs(), TAIL_TOLERANCE * (double) sharedTailNs);
    }

    /** Those effects that could change the step by more than the noise. */
    ComputeEffects effects(FusionInput input) {
        Gradients gradients = input.typical();
        if (blockedNs > 0 || input.deferred()) {
            return ComputeEffects.NONE;
        }
        int buckets = Math.max(
                requireNonNull(input.current()).size(),
                input.lists().best(cost, BucketLimits.NONE).orElseThrow().ends().size());
        return new ComputeEffects(
                slowdown != null && (slowdown.factor() - 1) * (double) gradients.lastReadyNs() > (double) noiseNs()
                        ? slowdown.factor()
                        : 1,
                overheads.pauseNs() * buckets > noiseNs() ? overheads.pauseNs() : 0,
                overheads.copyBackNs() > noiseNs()
                        ? (double) overheads.copyBackNs() / (double) gradients.bytes(0, gradients.count())
                        : 0);
    }
}
