package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.ComputeEffects;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a split gains, and how long a whole step then takes: the measured step, less the gain. */
public final class StepPredictor {
    /** A step's predicted length, and the range in which a rerun is expected. */
    public record Step(long ns, long lowNs, long highNs) {}

    /** How much slower than recorded the link, or the computing, may well be in a step. */
    private static final double SLOW_STEP = 1.15;

    /** Reruns of the lab come within this share of their predictions, unless the machine itself changes speed. */
    private static final double LEAST_RANGE = 0.025;

    /** Null where the current split was not recorded. */
    public final @Nullable MeasuredStep measured;

    public final ComputeEffects effects;

    private final FusionInput input;
    private final CostFit fit;
    private final IdentityHashMap<long[], long[]> undisturbed = new IdentityHashMap<>();

    StepPredictor(FusionInput input, CostFit fit, @Nullable MeasuredStep measured) {
        this.input = input;
        this.fit = fit;
        this.measured = measured;
        effects = measured == null ? ComputeEffects.NONE : measured.effects(input);
        if (measured != null && hasEffects()) {
            Stream.concat(Stream.of(input.typical().readyTimes()), input.byStep().stream())
                    .forEach(readyNs -> undisturbed.put(
                            readyNs, effects.undisturbed(readyNs, input.replayCurrent(readyNs, measured.cost()))));
        }
    }

    /** Whether a plan's gain holds more than the change of its finish. */
    public boolean hasEffects() {
        return !effects.equals(ComputeEffects.NONE);
    }

    /** @param schedule at the typical ready times, as its framework would send it */
    public NamedPlan plan(String name, BucketSchedule schedule) {
        if (input.current() == null) {
            return new NamedPlan(name, schedule, null, null);
        }
        long[] typicalNs = input.typical().readyTimes();
        // A framework may send a bucket later than it is ready.
        long lateNs = schedule.finishNs()
                - input.lists().replay(fit.cost(), schedule.ends()).finishNs();
        long gainNs = gainNs(typicalNs, fit.cost(), schedule.ends()) - lateNs;
        return new NamedPlan(
                name, schedule, gainNs, measured == null ? null : stepOf(measured, schedule.ends(), lateNs));
    }

    long gainNs(long[] readyNs, CollectiveCost cost, List<Integer> ends) {
        return currentDoneNs(readyNs, cost) - doneNs(readyNs, cost, ends);
    }

    /** When the optimizer can begin, from the start of backward. */
    long doneNs(long[] readyNs, CollectiveCost cost, List<Integer> ends) {
        BucketSchedule schedule = input.lists().replay(readyNs, cost, ends);
        return hasEffects()
                ? effects.doneNs(requireNonNull(undisturbed.get(readyNs)), schedule, cost, false)
                : schedule.finishNs();
    }

    /** The mean of a usual step, one whose link is slow and shared by the buckets that are ready, and one that computes slowly. */
    long expectedDoneNs(List<Integer> ends) {
        long[] readyNs = input.typical().readyTimes();
        long[] workNs = undisturbed.getOrDefault(readyNs, readyNs);
        BucketSchedule buckets = input.lists().replay(fit.cost(), ends);
        CollectiveCost slowLink = new CollectiveCost(fit.alphaNs(), SLOW_STEP * fit.nsPerByte());
        long[] slowWorkNs = LongStream.of(workNs)
                .map(ns -> Math.round(SLOW_STEP * (double) ns))
                .toArray();
        return (effects.doneNs(workNs, buckets, fit.cost(), false)
                        + effects.doneNs(workNs, buckets, slowLink, true)
                        + effects.doneNs(slowWorkNs, buckets, fit.cost(), false))
                / 3;
    }

    /** The cost with half and with twice a start-up that is only assumed. */
    Stream<CollectiveCost> otherStartUps() {
        return fit.assumed()
                ? LongStream.of(fit.alphaNs() / 2, fit.alphaNs() * 2)
                        .mapToObj(alphaNs -> new CollectiveCost(alphaNs, fit.nsPerByte()))
                : Stream.empty();
    }

    private long currentDoneNs(long[] readyNs, CollectiveCost cost) {
        return hasEffects()
                ? doneNs(readyNs, cost, requireNonNull(input.current()))
                : input.replayCurrent(readyNs, cost).finishNs();
    }

    private Step stepOf(MeasuredStep recorded, List<Integer> ends, long lateNs) {
        long excessNs = recorded.excessNs(input, recorded.cost());
        // What the replay has beyond the recording was never in the step, and so cannot be taken out of it.
        long addedNs = lateNs - recorded.blockedNs() + (recorded.contradicts(excessNs) ? Math.max(0, excessNs) : 0);
        ToLongFunction<long[]> changeNs =
                readyNs -> doneNs(readyNs, fit.cost(), ends) - currentDoneNs(readyNs, recorded.cost()) + addedNs;
        long[] typicalNs = input.typical().readyTimes();
        long stepNs = recorded.stepNs() + changeNs.applyAsLong(typicalNs);
        boolean stepsPair = input.byStep().size() == recorded.byStepNs().length;
        long[] byStepNs = IntStream.range(0, recorded.byStepNs().length)
                .mapToLong(step -> recorded.byStepNs()[step]
                        + changeNs.applyAsLong(stepsPair ? input.byStep().get(step) : typicalNs))
                .sorted()
                .toArray();
        long leastNs = Math.round(LEAST_RANGE * (double) stepNs);
        int trimmed = byStepNs.length / 10;
        long gainNs = gainNs(typicalNs, fit.cost(), ends);
        long doubtNs = Math.abs(excessNs)
                + otherStartUps()
                        .mapToLong(cost -> Math.abs(gainNs(typicalNs, cost, ends) - gainNs))
                        .max()
                        .orElse(0);
        return new Step(
                stepNs,
                Math.max(0, Math.min(byStepNs[trimmed], stepNs - leastNs) - doubtNs),
                Math.max(byStepNs[byStepNs.length - 1 - trimmed], stepNs + leastNs) + doubtNs);
    }
}
