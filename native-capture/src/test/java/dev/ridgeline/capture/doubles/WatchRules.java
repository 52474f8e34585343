package dev.ridgeline.capture.doubles;

import dev.ridgeline.capture.debug.wire.Wire;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How a job evaluates a watchpoint. Like the real one, it finds parameters by position and breaks on a short list. */
final class WatchRules {
    private WatchRules() {}

    static Optional<Wire.WatchpointHit.Builder> check(Wire.WatchCondition condition, float[] now, float[] previous) {
        int number = condition.getCondition();
        Wire.WatchpointHit.Builder hit = Wire.WatchpointHit.newBuilder().setWatchCondition(condition);
        int flaws =
                (valuesOf(now).anyMatch(Double::isNaN) ? 1 : 0) | (valuesOf(now).anyMatch(Double::isInfinite) ? 2 : 0);
        if (number <= 2 || number == 13) {
            return Optional.of(hit).filter(unused -> (flaws & (number == 13 ? 3 : number == 2 ? 0 : number + 1)) != 0);
        }
        int errors = flaws | (number >= 18 && number <= 20 && previous == null ? 4 : 0);
        if (errors != 0) {
            return Optional.of(hit.setErrorCode(errors));
        } else if (number == 20) {
            return Optional.of(hit)
                    .filter(unused -> IntStream.range(0, now.length)
                            .allMatch(at -> Math.abs(now[at] - previous[at])
                                    <= condition.getParams(1).getValue()
                                            + condition.getParams(0).getValue() * Math.abs(previous[at])));
        }
        List<String> tests = testsOf(number);
        boolean any = false;
        for (int at = 0; at < tests.size(); at++) {
            Wire.Parameter.Builder parameter = hit.getWatchConditionBuilder().getParamsBuilder(at);
            String test = tests.get(at);
            if (!test.equals("-") && !parameter.getDisabled()) {
                double actual = statistic(test.substring(0, test.length() - 1), condition, now, previous);
                double limit = parameter.getValue();
                parameter
                        .setActualValue(actual)
                        .setHit(
                                test.endsWith(">")
                                        ? actual > limit
                                        : test.endsWith("<") ? actual < limit : actual >= limit);
                any |= parameter.getHit();
            }
        }
        return any ? Optional.of(hit) : Optional.empty();
    }

    static Wire.Statistics statisticsOf(float[] values) {
        DoubleSummaryStatistics finite =
                valuesOf(values).filter(Double::isFinite).summaryStatistics();
        return Wire.Statistics.newBuilder()
                .setCount(values.length)
                .setMinValue((float) finite.getMin())
                .setMaxValue((float) finite.getMax())
                .setAvgValue((float) finite.getAverage())
                .setNanCount((int) valuesOf(values).filter(Double::isNaN).count())
                .build();
    }

    /** One for each position: a statistic and its comparison, or a dash for a mere setting. */
    private static List<String> testsOf(int number) {
        return List.of((switch (number) {
                    case 14 -> "zeros≥ max> min<";
                    case 15 -> "size> max> min> mean>";
                    case 16 -> "size< max< min< mean<";
                    case 17 -> "zeros≥";
                    case 18 -> "change> -";
                    case 19 -> "change< -";
                    case 21 -> "- - inside< inside> width< width>";
                    default ->
                        List.of("max", "min", "width", "mean", "sd").get((number - 3) / 2)
                                + (number % 2 == 1 ? ">" : "<");
                })
                .split(" "));
    }

    private static double statistic(String name, Wire.WatchCondition condition, float[] now, float[] previous) {
        DoubleSummaryStatistics all = valuesOf(now).summaryStatistics();
        return switch (name) {
            case "max" -> all.getMax();
            case "min" -> all.getMin();
            case "width" -> all.getMax() - all.getMin();
            case "mean" -> all.getAverage();
            case "sd" ->
                Math.sqrt(valuesOf(now)
                                .map(value -> Math.pow(value - all.getAverage(), 2))
                                .sum()
                        / (now.length - 1));
            case "size" -> valuesOf(now).map(Math::abs).sum() / now.length;
            case "zeros" -> 100.0 * valuesOf(now).filter(value -> value == 0).count() / now.length;
            case "inside" ->
                100.0
                        * valuesOf(now)
                                .filter(value -> value >= condition.getParams(0).getValue()
                                        && value <= condition.getParams(1).getValue())
                                .count()
                        / now.length;
            default ->
                IntStream.range(0, now.length)
                                .mapToDouble(at -> Math.abs(now[at] - previous[at]))
                                .sum()
                        / now.length
                        / (statistic("size", condition, previous, null)
                                + condition.getParams(1).getValue());
        };
    }

    private static DoubleStream valuesOf(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(at -> values[at]);
    }
}
