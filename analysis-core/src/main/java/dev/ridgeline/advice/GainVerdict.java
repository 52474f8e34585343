package dev.ridgeline.advice;

import static dev.ridgeline.text.Message.duration;

import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Whether the best plan's gain is one that a rerun would confirm, and why. */
final class GainVerdict {
    final long gainNs;
    private final FusionInput input;
    private final CostFit fit;
    private final StepPredictor predictor;
    private final List<Integer> ends;
    private final BucketLimits limits;
    /** Null if there is none. */
    private final @Nullable Message doubt;

    GainVerdict(FusionInput input, CostFit fit, StepPredictor predictor, List<Integer> ends, BucketLimits limits) {
        this.input = input;
        this.fit = fit;
        this.predictor = predictor;
        this.ends = ends;
        this.limits = limits;
        gainNs = gainAt(fit.cost());
        doubt = findDoubt();
    }

    Verdict verdict() {
        return doubt == null ? Verdict.IMPROVES : Verdict.NO_GAIN;
    }

    Message explain() {
        if (doubt == null) {
            return describeGain();
        }
        if (gainNs < 0 && !limits.equals(BucketLimits.NONE)) {
            return Message.of("advice.breaks_limits", duration(-gainNs));
        }
        if (gainNs <= 0) {
            return Message.of(
                    "advice.keep", limits.equals(BucketLimits.NONE) ? "" : Message.of("advice.within_limits"));
        }
        return Message.of("advice.keep_small_gain", duration(gainNs), doubt);
    }

    private @Nullable Message findDoubt() {
        long spreadNs = Statistics.spread(input.byStep().stream()
                .mapToLong(step -> input.replayCurrent(step, fit.cost()).tailNs()));
        if (gainNs <= spreadNs) {
            return Message.of("advice.within_spread", duration(spreadNs));
        }
        if (predictor.otherStartUps().anyMatch(cost -> gainAt(cost) <= 0)) {
            return Message.of("advice.depends_on_start_up");
        }
        MeasuredStep measured = predictor.measured;
        if (measured == null || fit.source() == CostFit.Origin.MODELLED) {
            return null;
        }
        if (measured.origin() == BucketOrigin.WRAPPED_MODULES) {
            return Message.of("advice.needs_rewrapping");
        }
        if (!measured.cost().equals(fit.cost())) {
            long excessNs = measured.excessNs(input, fit.cost());
            return excessNs > 0 && measured.contradicts(excessNs) && gainAt(measured.cost()) <= spreadNs
                    ? Message.of("advice.needs_given_cost")
                    : null;
        }
        long mismatchNs = Math.abs(measured.excessNs(input, fit.cost()));
        if (gainNs <= spreadNs + mismatchNs) {
            return Message.of("advice.within_mismatch", duration(mismatchNs));
        }
        return gainNs <= measured.noiseNs() ? Message.of("advice.within_noise") : null;
    }

    private Message describeGain() {
        LongSummaryStatistics gains = input.byStep().stream()
                .mapToLong(step -> predictor.gainNs(step, fit.cost(), ends))
                .summaryStatistics();
        Object range = gains.getMin() == gains.getMax()
                ? ""
                : Message.of("advice.gain_range", duration(gains.getMin()), duration(gains.getMax()), gains.getCount());
        long[] atOtherStartUpsNs =
                predictor.otherStartUps().mapToLong(this::gainAt).toArray();
        return Message.of(
                "advice.improves",
                ends.size() == 1 ? Message.of("advice.one_bucket_is") : Message.of("advice.buckets_are", ends.size()),
                duration(gainNs),
                range,
                atOtherStartUpsNs.length == 0
                        ? ""
                        : Message.of(
                                "advice.sensitivity", duration(atOtherStartUpsNs[0]), duration(atOtherStartUpsNs[1])));
    }

    private long gainAt(CollectiveCost cost) {
        return predictor.gainNs(input.typical().readyTimes(), cost, ends);
    }
}
