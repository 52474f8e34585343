package dev.ridgeline.advice;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.result.CommunicationCost;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A cost fitted to a run's collectives. Waiting for late ranks is no part of it.
 *
 * @param source where the start-up cost comes from
 * @param samples the collectives that the trace has, whether or not the cost was fitted to them
 */
public record CostFit(CollectiveCost cost, Origin source, List<Sample> samples) implements CommunicationCost {
    /** How far a cost can be trusted. */
    public enum Origin {
        FITTED,
        /** The slope is the trace's, but that could not tell the start-up cost. */
        ASSUMED,
        MODELLED,
        GIVEN
    }

    /** The vendor's model of a ring all-reduce over the eight devices of one server. */
    static final long ASSUMED_ALPHA_NS = 248_200;

    /** Sizes closer together than this cannot separate the start-up cost from the slope. */
    private static final int SPREAD_OF_SIZES = 4;

    private static final double LEAST_VARIATION = 0.005;
    /** Pairwise slopes are quadratic in the sizes, and unfused training has hundreds. */
    private static final int MAX_SIZES = 500;

    /**
     * One collective from when its last rank came, or the mean of several that shared the link.
     *
     * @param besideTransitNs its duration without the transit; 0 if that is unknown
     * @param headStartNs for how long some ranks may have been sending before that
     */
    public record Sample(
            long bytes, long elapsedNs, @Nullable Long transitNs, long besideTransitNs, long headStartNs) {}

    private record Point(long bytes, long ns) {}

    CostFit(CollectiveCost cost, Origin source) {
        this(cost, source, List.of());
    }

    /** @param samples at least one, each with a payload */
    static CostFit of(List<Sample> samples, boolean ranksMissing) {
        List<Sample> withTransit = samples.stream()
                .filter(sample -> sample.transitNs() != null && sample.transitNs() > 0)
                .toList();
        return (!withTransit.isEmpty()
                        ? fromTransit(withTransit, ranksMissing)
                        : ranksMissing ? fromFastest(samples) : BusyTimeFit.of(samples))
                .beside(samples);
    }

    CostFit beside(List<Sample> traced) {
        return new CostFit(cost, source, traced);
    }

    /** A warning if the plan has buckets of sizes at which the fitted line has not been seen to hold. */
    Optional<Note> beyondSamples(BucketSchedule plan) {
        LongSummaryStatistics sizes = samples.stream().mapToLong(Sample::bytes).summaryStatistics();
        long outside = plan.slots().stream()
                .filter(slot -> slot.bytes() < sizes.getMin() / SPREAD_OF_SIZES || slot.bytes() / 2 > sizes.getMax())
                .count();
        return outside == 0 || (source != Origin.FITTED && source != Origin.ASSUMED)
                ? Optional.empty()
                : Optional.of(Note.of(
                        WarningCode.COST_EXTRAPOLATED,
                        "advice.extrapolated",
                        Message.count(outside, "bucket"),
                        Message.bytes(sizes.getMin()).equals(Message.bytes(sizes.getMax()))
                                ? Message.bytes(sizes.getMin())
                                : Message.of(
                                        "common.span", Message.bytes(sizes.getMin()), Message.bytes(sizes.getMax()))));
    }

    @Override
    public long alphaNs() {
        return cost.alphaNs();
    }

    @Override
    public double nsPerByte() {
        return cost.nsPerByte();
    }

    @Override
    public String origin() {
        return source.name().toLowerCase(Locale.ROOT);
    }

    /** Whether the start-up cost is neither measured nor the user's. */
    public boolean assumed() {
        return source == Origin.ASSUMED || source == Origin.MODELLED;
    }

    /** Whether collectives of one size were seen to take different times. */
    boolean varies() {
        return source != Origin.GIVEN
                && source != Origin.MODELLED
                && Lists.groupBy(samples, Sample::bytes).values().stream()
                        .anyMatch(alike -> (double)
                                        Statistics.spread(alike.stream().mapToLong(Sample::elapsedNs))
                                > LEAST_VARIATION * (double) alike.get(0).elapsedNs());
    }

    /** Transit holds no waiting and gives the slope. What the least delayed collectives spend beside it is start-up. */
    private static CostFit fromTransit(List<Sample> samples, boolean ranksMissing) {
        List<Point> transit = medianBySize(samples, sample -> requireNonNull(sample.transitNs()));
        double slope = spansSizes(transit) ? medianSlope(transit) : 0;
        if (slope <= 0) {
            slope = Statistics.median(
                    transit.stream().mapToDouble(point -> (double) point.ns() / (double) point.bytes()));
        }
        List<Point> overhead = medianBySize(samples, Sample::besideTransitNs);
        long alphaNs = overhead.stream().mapToLong(Point::ns).min().orElseThrow();
        // With one size there is no second collective to show that this one did not wait, and all may wait for a
        // missing rank.
        boolean assumed = (overhead.size() == 1 && alphaNs > ASSUMED_ALPHA_NS)
                || (ranksMissing && alphaNs > 2 * ASSUMED_ALPHA_NS);
        return new CostFit(
                new CollectiveCost(assumed ? ASSUMED_ALPHA_NS : alphaNs, slope),
                assumed ? Origin.ASSUMED : Origin.FITTED);
    }

    /** Any sample may have waited for a missing rank. One that a larger message beat must have, and is dropped. */
    private static CostFit fromFastest(List<Sample> samples) {
        List<Point> bySize = medianBySize(samples, Sample::elapsedNs);
        List<Point> envelope = new ArrayList<>();
        for (int index = bySize.size() - 1; index >= 0; index--) {
            if (envelope.isEmpty() || bySize.get(index).ns() <= envelope.get(0).ns()) {
                envelope.add(0, bySize.get(index));
            }
        }
        double slope = spansSizes(envelope) ? medianSlope(envelope) : 0;
        long alphaNs = envelope.stream()
                .mapToLong(point -> point.ns() - Math.round(slope * (double) point.bytes()))
                .min()
                .orElseThrow();
        if (slope > 0 && alphaNs >= 0) {
            return new CostFit(new CollectiveCost(alphaNs, slope), Origin.FITTED);
        }
        long assumedNs = Math.min(ASSUMED_ALPHA_NS, envelope.get(0).ns() / 2);
        return new CostFit(
                new CollectiveCost(
                        assumedNs,
                        envelope.stream()
                                .mapToDouble(point -> (double) (point.ns() - assumedNs) / (double) point.bytes())
                                .min()
                                .orElseThrow()),
                Origin.ASSUMED);
    }

    private static List<Point> medianBySize(List<Sample> samples, ToLongFunction<Sample> time) {
        return samples.stream()
                .collect(Collectors.groupingBy(Sample::bytes, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(size -> new Point(
                        size.getKey(),
                        Statistics.median(size.getValue().stream().mapToLong(time))))
                .toList();
    }

    private static boolean spansSizes(List<Point> bySize) {
        return bySize.get(bySize.size() - 1).bytes() / SPREAD_OF_SIZES
                >= bySize.get(0).bytes();
    }

    private static double medianSlope(List<Point> bySize) {
        int stride = 1 + bySize.size() / MAX_SIZES;
        DoubleStream.Builder slopes = DoubleStream.builder();
        for (int low = 0; low < bySize.size(); low += stride) {
            for (int high = low + stride; high < bySize.size(); high += stride) {
                slopes.add((double) (bySize.get(high).ns() - bySize.get(low).ns())
                        / (double) (bySize.get(high).bytes() - bySize.get(low).bytes()));
            }
        }
        return Statistics.median(slopes.build());
    }
}
