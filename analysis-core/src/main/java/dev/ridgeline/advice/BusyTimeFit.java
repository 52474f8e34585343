package dev.ridgeline.advice;

import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Fits the cost by weighted least squares, to samples from which the waiting for every rank has been taken out. */
final class BusyTimeFit {
    /** The longest timing is trusted to this share of itself. A shorter one has less error, but not in proportion. */
    private static final double LEAST_ERROR = 0.01;
    /** At most about this share of a head start is used, since a ring soon needs its last rank. */
    private static final double USED_HEAD_START = 0.25;
    /** A size that takes this many times what the others explain was held up by something else. */
    private static final double HELD_UP = 1.5;

    /** The samples of one size. */
    private record Point(double bytes, double ns, double weight) {
        static Point of(List<CostFit.Sample> samples, long longestNs) {
            long ns = Math.max(1, Statistics.median(samples.stream().mapToLong(CostFit.Sample::elapsedNs)));
            long deviationNs =
                    Statistics.median(samples.stream().mapToLong(sample -> Math.abs(sample.elapsedNs() - ns)));
            double errorNs = Math.hypot(
                    Math.max(1.5 * (double) deviationNs, LEAST_ERROR * Math.sqrt((double) ns * (double) longestNs))
                            / Math.sqrt(samples.size()),
                    USED_HEAD_START
                            * (double) Statistics.median(samples.stream().mapToLong(CostFit.Sample::headStartNs)));
            return new Point((double) samples.get(0).bytes(), (double) ns, 1 / (errorNs * errorNs));
        }
    }

    /** @param errorNs the standard error of the start-up cost; not finite for a single size */
    private record Line(double alphaNs, double slope, double errorNs) {
        static Line through(List<Point> points) {
            double weight = sum(points, point -> 1);
            double bytes = sum(points, Point::bytes) / weight;
            double ns = sum(points, Point::ns) / weight;
            double squares = sum(points, point -> Math.pow(point.bytes - bytes, 2));
            double slope = sum(points, point -> (point.bytes - bytes) * (point.ns - ns)) / squares;
            double scatter = sum(points, point -> Math.pow(point.ns - ns - slope * (point.bytes - bytes), 2))
                    / Math.max(1, points.size() - 2);
            return new Line(
                    ns - slope * bytes,
                    slope,
                    points.size() < 2
                            ? Double.NaN
                            : Math.sqrt(Math.max(1, scatter) * (1 / weight + bytes * bytes / squares)));
        }

        boolean holdsUp(Point point) {
            return point.ns > HELD_UP * (Math.max(0, alphaNs) + slope * point.bytes);
        }
    }

    private BusyTimeFit() {}

    static CostFit of(List<CostFit.Sample> samples) {
        List<Point> points = new ArrayList<>();
        double fastestLargerNs = Double.MAX_VALUE;
        NavigableMap<Long, List<CostFit.Sample>> bySize = new TreeMap<>(Lists.groupBy(samples, CostFit.Sample::bytes));
        long longestNs = Math.max(
                1, Statistics.median(bySize.lastEntry().getValue().stream().mapToLong(CostFit.Sample::elapsedNs)));
        for (List<CostFit.Sample> ofSize : bySize.descendingMap().values()) {
            Point point = Point.of(ofSize, longestNs);
            if (point.ns <= HELD_UP * fastestLargerNs) {
                points.add(point);
            }
            fastestLargerNs = Math.min(fastestLargerNs, point.ns);
        }
        Line first = Line.through(points);
        if (first.slope > 0) {
            points.removeIf(first::holdsUp);
        }
        Line line = Line.through(points);
        if (line.slope > 0 && line.alphaNs > 2 * line.errorNs) {
            return new CostFit(new CollectiveCost(Math.round(line.alphaNs), line.slope), CostFit.Origin.FITTED);
        }
        double leastAlphaNs = line.slope > 0 && line.alphaNs > line.errorNs ? line.alphaNs - line.errorNs : 0;
        double alphaNs = Math.min(
                Math.max(CostFit.ASSUMED_ALPHA_NS, leastAlphaNs),
                points.stream().mapToDouble(Point::ns).min().orElseThrow() / 2);
        return new CostFit(new CollectiveCost(Math.round(alphaNs), slopeFrom(alphaNs, points)), CostFit.Origin.ASSUMED);
    }

    /** Small collectives are mostly start-up, which is not known here, so only the large ones tell what is slow. */
    private static double slopeFrom(double alphaNs, List<Point> largestFirst) {
        List<Point> large = largestFirst.stream()
                .filter(point -> 10 * point.bytes >= largestFirst.get(0).bytes)
                .toList();
        double fastest = large.stream()
                .mapToDouble(point -> (point.ns - alphaNs) / point.bytes)
                .min()
                .orElseThrow();
        List<Point> kept = large.stream()
                .filter(point -> !new Line(alphaNs, fastest, 0).holdsUp(point))
                .toList();
        return sum(kept, point -> point.bytes * (point.ns - alphaNs)) / sum(kept, point -> point.bytes * point.bytes);
    }

    private static double sum(List<Point> points, ToDoubleFunction<Point> term) {
        return points.stream()
                .mapToDouble(point -> point.weight * term.applyAsDouble(point))
                .sum();
    }
}
