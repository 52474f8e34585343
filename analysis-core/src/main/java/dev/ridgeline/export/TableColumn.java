package dev.ridgeline.export;

import dev.ridgeline.model.Units;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One field of a table of results.
 *
 * @param key its name in JSON and CSV, which never changes
 * @param heading its name for people; null keeps it out of the tables that they read
 */
public record TableColumn<T>(String key, @Nullable String heading, Kind kind, Function<T, @Nullable Object> value) {
    /** How people see the value. A list is shown element by element. */
    public enum Kind {
        TEXT,
        NUMBER,
        NANOSECONDS,
        BYTES,
        /** A fraction, shown in percent. */
        SHARE,
        /** A factor or a rate, shown with two decimals. */
        RATIO,
        /** An ascending list, shown with its runs folded. */
        RANKS
    }

    private static final int SHOWN_ELEMENTS = 12;

    public static <T> TableColumn<T> text(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.TEXT, value);
    }

    public static <T> TableColumn<T> number(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.NUMBER, value);
    }

    public static <T> TableColumn<T> time(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.NANOSECONDS, value);
    }

    public static <T> TableColumn<T> bytes(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.BYTES, value);
    }

    public static <T> TableColumn<T> share(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.SHARE, value);
    }

    public static <T> TableColumn<T> ratio(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading, Kind.RATIO, value);
    }

    /** Null keeps it from people. */
    public TableColumn<T> headed(@Nullable String other) {
        return new TableColumn<>(key, other, kind, value);
    }

    /** The same field of something that holds a {@code T}. */
    <R> TableColumn<R> of(Function<R, T> part) {
        return new TableColumn<>(key, heading, kind, row -> value.apply(part.apply(row)));
    }

    /** Numbers go by size, also where they are text, and what is unknown comes first. */
    public int compare(T left, T right) {
        Object one = value.apply(left);
        Object other = value.apply(right);
        if (one == null || other == null) {
            return Boolean.compare(one != null, other != null);
        }
        if (one instanceof Number number && other instanceof Number otherNumber) {
            return number instanceof Double
                    ? Double.compare(number.doubleValue(), otherNumber.doubleValue())
                    : Long.compare(number.longValue(), otherNumber.longValue());
        }
        int byDigits = Integer.compare(digitsOf(one.toString()), digitsOf(other.toString()));
        return byDigits != 0 ? byDigits : one.toString().compareToIgnoreCase(other.toString());
    }

    /** Text that is no number comes after all numbers. */
    private static int digitsOf(String text) {
        return text.chars().allMatch(Character::isDigit) ? text.length() : Integer.MAX_VALUE;
    }

    /** The value with its unit; a dash if it is unknown. */
    public String display(T row) {
        Object cell = value.apply(row);
        if (kind == Kind.RANKS && cell instanceof List<?> ranks) {
            return Units.ranges(ranks.stream().map(Integer.class::cast).toList());
        }
        if (cell instanceof List<?> list) {
            String shown =
                    list.stream().limit(SHOWN_ELEMENTS).map(this::displayOne).collect(Collectors.joining(", "));
            return list.size() > SHOWN_ELEMENTS ? shown + ", … (" + list.size() + " in all)" : shown;
        }
        return cell == null ? "-" : displayOne(cell);
    }

    private String displayOne(Object cell) {
        return switch (kind) {
            case NANOSECONDS -> Units.duration(((Number) cell).longValue());
            case BYTES -> Units.bytes(((Number) cell).longValue());
            case SHARE -> Units.percent(((Number) cell).doubleValue());
            case RATIO -> String.format(Locale.ROOT, "%.2f", ((Number) cell).doubleValue());
            case TEXT, NUMBER, RANKS ->
                cell instanceof Enum<?> word
                        ? DataTables.wordOf(word).replace('_', ' ')
                        : cell instanceof Boolean flag ? (flag ? "yes" : "no") : cell.toString();
        };
    }
}
