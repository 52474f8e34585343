package dev.ridgeline.export.table;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Language;
import dev.ridgeline.text.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** How the window and the report show one column: in one unit, with three significant digits, and with the decimal points under each other. */
public final class ColumnFormat<T> {
    private static final int MOST_DECIMALS = 4;
    /** As wide as a digit, and as a decimal point. */
    private static final String DIGIT_SPACE = "\u2007";

    private static final String POINT_SPACE = "\u2008";
    /** Three digits would not tell two moments apart. */
    private static final Set<String> MOMENTS = Set.of("start_ns", "end_ns", "at_ns", "allocated_ns", "released_ns");

    public final TableColumn<T> column;
    /** Empty if there is none. */
    public final String unit;

    private final boolean isScaled;
    private final double divisor;
    private final int decimals;

    public ColumnFormat(TableColumn<T> column, List<T> rows) {
        this.column = column;
        List<String> units = switch (column.kind()) {
            case NANOSECONDS -> Units.TIME_UNITS;
            case BYTES -> Units.SIZE_UNITS;
            case FLOPS -> Units.FLOP_PREFIXES;
            case SHARE -> List.of("%");
            case RATIO -> List.of("");
            case TEXT, WORD, FLAG, NUMBER, RANKS -> List.of();
        };
        isScaled = !units.isEmpty() && !column.traits().contains(TableColumn.Trait.LIST);
        double[] sizes = (isScaled ? rows.stream() : Stream.<T>empty())
                .map(column.value())
                .filter(Number.class::isInstance)
                .mapToDouble(value -> Math.abs(((Number) requireNonNull(value)).doubleValue()))
                .filter(size -> size > 0)
                .toArray();
        double largest = Arrays.stream(sizes).max().orElse(column.kind() == TableColumn.Kind.NANOSECONDS ? 1e6 : 0);
        // People think of a step in milliseconds, even where it takes a few seconds.
        int thousands = !isScaled
                ? 0
                : column.kind() == TableColumn.Kind.NANOSECONDS && largest >= 1e6 && largest < 1e10
                        ? 2
                        : Units.thousandsOf(largest, units.size());
        unit = isScaled ? units.get(thousands) : "";
        divisor = column.kind() == TableColumn.Kind.SHARE ? 0.01 : Math.pow(1000, thousands);
        decimals = Arrays.stream(sizes).min().stream()
                .mapToInt(least -> decimalsOf(digitsOf(least)))
                .findFirst()
                .orElse(0);
    }

    public String heading(Language language) {
        return requireNonNull(column.heading()).in(language);
    }

    public String cell(T row, Language language) {
        Object value = column.value().apply(row);
        if (!isScaled || (value != null && !(value instanceof Number))) {
            return column.display(row).in(language);
        }
        String digits = value == null ? "-" : digitsOf(((Number) value).doubleValue());
        int own = decimalsOf(digits);
        return digits + (own == 0 && decimals > 0 ? POINT_SPACE : "") + DIGIT_SPACE.repeat(Math.max(0, decimals - own));
    }

    private String digitsOf(double value) {
        double scaled = value / divisor;
        if (divisor == 1 && column.kind() != TableColumn.Kind.RATIO) {
            return String.valueOf(Math.round(value));
        } else if (MOMENTS.contains(column.key())) {
            return String.format(Locale.ROOT, "%.3f", scaled);
        }
        int most = column.kind() == TableColumn.Kind.SHARE ? 2 : MOST_DECIMALS;
        String digits = Units.significant(scaled);
        if (decimalsOf(digits) <= most) {
            return digits;
        }
        BigDecimal least = BigDecimal.ONE.movePointLeft(most);
        return Math.abs(scaled) < least.doubleValue() / 2
                ? (scaled < 0 ? ">-" : "<") + least.toPlainString()
                : BigDecimal.valueOf(scaled)
                        .setScale(most, RoundingMode.HALF_UP)
                        .toPlainString();
    }

    private static int decimalsOf(String digits) {
        return digits.contains(".") ? digits.length() - digits.indexOf('.') - 1 : 0;
    }
}
