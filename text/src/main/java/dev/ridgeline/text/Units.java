package dev.ridgeline.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Times and sizes as people read them. */
public final class Units {
    public static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");
    public static final List<String> SIZE_UNITS = List.of("B", "kB", "MB", "GB", "TB");
    public static final List<String> FLOP_PREFIXES = List.of("", "k", "M", "G", "T", "P", "E");

    private Units() {}

    /** Three decimals in the largest unit that fits. */
    public static String duration(long ns) {
        long size = Math.abs(ns);
        if (size < 1_000) {
            return ns + " ns";
        }
        int scale = size < 1_000_000 ? 3 : size < 1_000_000_000 ? 6 : 9;
        return BigDecimal.valueOf(ns, scale).setScale(3, RoundingMode.HALF_UP).toPlainString()
                + (scale == 3 ? " µs" : scale == 6 ? " ms" : " s");
    }

    /** Three significant digits, for a figure that stands alone. */
    public static String roughDuration(long ns) {
        int thousands = thousandsOf((double) ns, TIME_UNITS.size());
        return (thousands == 0 ? String.valueOf(ns) : significant((double) ns / Math.pow(1000, thousands))) + " "
                + TIME_UNITS.get(thousands);
    }

    /** Three significant digits, or all those before the point. */
    public static String significant(double value) {
        if (value == 0 || !(Math.abs(value) < 1e15)) {
            return value == 0 ? "0" : String.valueOf(value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        return BigDecimal.valueOf(value)
                .setScale(Math.max(0, 3 - rounded.precision() + rounded.scale()), RoundingMode.HALF_UP)
                .toPlainString();
    }

    /** Which of so many units, each a thousand times the last, shows the value below 1,000. */
    public static int thousandsOf(double value, int units) {
        return (int) Math.max(0, Math.min(units - 1, Math.floor(Math.log10(Math.abs(value) / 0.9995) / 3)));
    }

    /** Decimal units: a megabyte is a million bytes. From a gigabyte on there are two decimals. */
    public static String bytes(long bytes) {
        double value = (double) bytes;
        int unit = 0;
        while (Math.abs(value) >= 999.95 && unit < SIZE_UNITS.size() - 1) {
            value /= 1000;
            unit++;
        }
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, unit < 3 ? "%.1f %s" : "%.2f %s", value, SIZE_UNITS.get(unit));
    }

    /** With the decimal prefix that fits, such as "8.84 G". */
    public static String flops(double flops) {
        int thousands =
                (int) Math.max(0, Math.min(FLOP_PREFIXES.size() - 1, Math.floor(Math.log10(flops / 0.999995) / 3)));
        return String.format(Locale.ROOT, "%.2f %s", flops / Math.pow(1000, thousands), FLOP_PREFIXES.get(thousands))
                .strip();
    }

    public static String twoDecimals(double value) {
        return Math.abs(value) < 1e15
                ? BigDecimal.valueOf(Math.round(100 * value), 2).toPlainString()
                : String.valueOf(value);
    }

    public static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f%%", Math.abs(fraction) < 0.0005 ? 0 : 100 * fraction);
    }

    /** Ascending numbers with runs folded: "0-3, 6", or "0, 8, …, 56". */
    public static String ranges(List<Integer> ascending) {
        int stride = ascending.size() > 4 ? ascending.get(1) - ascending.get(0) : 1;
        if (stride > 1
                && IntStream.range(1, ascending.size())
                        .allMatch(next -> ascending.get(next) - ascending.get(next - 1) == stride)) {
            return ascending.get(0) + ", " + ascending.get(1) + ", …, " + ascending.get(ascending.size() - 1);
        }
        StringJoiner text = new StringJoiner(", ");
        for (int first = 0; first < ascending.size(); ) {
            int last = first;
            while (last + 1 < ascending.size() && ascending.get(last + 1) == ascending.get(last) + 1) {
                last++;
            }
            text.add(
                    first == last
                            ? String.valueOf(ascending.get(first))
                            : ascending.get(first) + "-" + ascending.get(last));
            first = last + 1;
        }
        return text.toString();
    }
}
