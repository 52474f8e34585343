package dev.ridgeline.fusion;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The finish for each cap. It is a step function that is neither monotone nor unimodal, so the search jumps from each plan
 * to the next. For a large model it takes a grid instead, and then uses a finer grid around the best point.
 *
 * @param points in order of cap
 * @param exhaustive whether every plan that a cap can give was tried
 */
public record BucketCapSearch(List<Point> points, Optional<Point> best, boolean exhaustive) {
    private static final int MOST_FOR_EXHAUSTIVE = 2_000;
    private static final double GRID = 1.02;
    private static final double FINE_GRID = 1.0001;

    /** The caps from the lowest to the highest all give one plan. */
    public record Point(long lowestBytes, long highestBytes, ExactTime finish, int buckets) {
        /** A round number of these units, well inside the interval if there is room. */
        public BigDecimal roundCap(long unitBytes) {
            double highest = highestBytes == Long.MAX_VALUE ? 2.0 * (double) lowestBytes : (double) highestBytes;
            BigDecimal middle = BigDecimal.valueOf(((double) lowestBytes + highest) / 2 / (double) unitBytes);
            double roomBytes = (highest - (double) lowestBytes) / 4;
            for (int digits = 1; digits < 16; digits++) {
                BigDecimal rounded = middle.round(new MathContext(digits));
                if (Math.abs(rounded.subtract(middle).doubleValue()) * (double) unitBytes <= roomBytes) {
                    return rounded.stripTrailingZeros();
                }
            }
            return middle;
        }
    }

    /** Only plans that satisfy the limits can be the best. Of equal ones, that with fewer buckets wins, and then the smaller cap. */
    public static BucketCapSearch of(
            Gradients gradients, CollectiveCost cost, BucketCapRule rule, BucketLimits limits) {
        boolean exhaustive = gradients.count() <= MOST_FOR_EXHAUSTIVE;
        CapScan walk = new CapScan(gradients, cost, rule, limits);
        walk.run(1, Long.MAX_VALUE, exhaustive ? 1 : GRID);
        Point coarse = walk.best;
        if (!exhaustive && coarse != null) {
            walk.run(
                    (long) Math.max(1, (double) coarse.lowestBytes / GRID),
                    (long) ((double) coarse.lowestBytes * GRID),
                    FINE_GRID);
            walk.points.sort(Comparator.comparingLong(Point::lowestBytes));
        }
        return new BucketCapSearch(walk.points, Optional.ofNullable(walk.best), exhaustive);
    }

    private static final class CapScan {
        private final Gradients gradients;
        private final CollectiveCost cost;
        private final BucketCapRule rule;
        private final BucketLimits limits;
        private final List<Point> points = new ArrayList<>();
        private @Nullable Point best;

        CapScan(Gradients gradients, CollectiveCost cost, BucketCapRule rule, BucketLimits limits) {
            this.gradients = rule.asSent(gradients);
            this.cost = cost;
            this.rule = rule;
            this.limits = limits;
        }

        /** A plan takes time by its buckets, and among very many, one more matters little. */
        private double growthAfter(BucketSchedule plan, double leastGrowth) {
            return plan.ends().size() <= MOST_FOR_EXHAUSTIVE
                    ? leastGrowth
                    : Math.max(
                            leastGrowth,
                            1
                                    + Math.sqrt((double) plan.ends().size() / gradients.count())
                                            * (leastGrowth == GRID ? 1 : 0.02));
        }

        void run(long fromBytes, long toBytes, double leastGrowth) {
            for (long cap = fromBytes; cap < toBytes; ) {
                BucketSchedule plan = BucketSchedule.replay(gradients, cost, rule.ends(gradients, cap));
                Point point = new Point(
                        cap,
                        rule.highestCap(gradients, plan),
                        plan.finish(),
                        plan.ends().size());
                points.add(point);
                int order = best == null ? -1 : point.finish.compareTo(best.finish, cost);
                if (limits.allow(plan) && (best == null || order < 0 || (order == 0 && point.buckets < best.buckets))) {
                    best = point;
                }
                cap = point.highestBytes == Long.MAX_VALUE
                        ? toBytes
                        : Math.max(point.highestBytes + 1, (long) ((double) cap * growthAfter(plan, leastGrowth)));
            }
        }
    }
}
