package dev.ridgeline.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Round values for an axis. */
public final class AxisTicks {

    /** A value, written with just enough decimals to differ from the next. */
    public record Tick(long value, String label) {}

    private AxisTicks() {}

    /** At most so many, between two times. */
    public static List<Tick> ofTime(long fromNs, long toNs, double most) {
        return between(fromNs, toNs, most, Units.TIME_UNITS);
    }

    public static List<Tick> ofBytes(long highest, double most) {
        return between(0, highest, most, Units.SIZE_UNITS);
    }

    public static List<Tick> ofCount(long highest, double most) {
        return between(0, highest, most, List.of("", "k", "M", "G"));
    }

    private static List<Tick> between(long from, long to, double most, List<String> units) {
        long step = 1;
        for (int turn = 0; (double) step * Math.max(2, most) < (double) (to - from); turn++) {
            step = turn % 3 == 1 ? step / 2 * 5 : step * 2;
        }
        long largest = Math.max(Math.abs(from), Math.abs(to));
        int digits = largest >= 3_000_000_000L ? 9 : largest >= 1_000_000 ? 6 : largest >= 1_000 ? 3 : 0;
        int decimals = Math.max(
                0, BigDecimal.valueOf(step, digits).stripTrailingZeros().scale());
        List<Tick> ticks = new ArrayList<>();
        for (long value = -Math.floorDiv(-from, step) * step; value <= to; value += step) {
            ticks.add(new Tick(
                    value,
                    BigDecimal.valueOf(value, digits)
                                    .setScale(decimals, RoundingMode.UNNECESSARY)
                                    .toPlainString() + " " + units.get(digits / 3)));
        }
        return ticks;
    }
}
