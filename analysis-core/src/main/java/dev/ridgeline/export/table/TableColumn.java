package dev.ridgeline.export.table;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One field of a table of results.
 *
 * @param key its name in JSON and CSV, which never changes
 * @param heading its name for people; null keeps it out of the tables that they read
 */
public record TableColumn<T>(
        String key, @Nullable Message heading, Kind kind, Function<T, @Nullable Object> value, Set<Trait> traits) {
    /** What sets a column apart. */
    public enum Trait {
        /** Each value is a list of its kind. */
        LIST,
        /** People see it even if it is empty, or the same in all rows. */
        ALWAYS_SHOWN
    }

    /** How people see the value. A list is shown element by element. */
    public enum Kind {
        TEXT,
        /** A code, which people see as its {@link Message#word}. */
        WORD,
        FLAG,
        /** A whole number. */
        NUMBER,
        NANOSECONDS,
        BYTES,
        FLOPS,
        /** A fraction, shown in percent. */
        SHARE,
        /** A factor or a rate, shown with two decimals. */
        RATIO,
        /** An ascending list, shown with its runs folded. */
        RANKS
    }

    private static final String HEADINGS = "column.";
    private static final int SHOWN_ELEMENTS = 12;
    private static final Message UNKNOWN = Message.verbatim("-");

    public TableColumn(String key, @Nullable Message heading, Kind kind, Function<T, @Nullable Object> value) {
        this(key, heading, kind, value, kind == Kind.RANKS ? Set.of(Trait.LIST) : Set.of());
    }

    /** @param heading a key of the bundle {@code column}, or null */
    public static <T> TableColumn<T> of(
            String key, @Nullable String heading, Kind kind, Function<T, @Nullable Object> value) {
        return new TableColumn<>(key, heading == null ? null : Message.of(HEADINGS + heading), kind, value);
    }

    public static <T> TableColumn<T> word(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.WORD, value);
    }

    public static <T> TableColumn<T> text(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.TEXT, value);
    }

    public static <T> TableColumn<T> flag(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.FLAG, value);
    }

    public static <T> TableColumn<T> number(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.NUMBER, value);
    }

    public static <T> TableColumn<T> time(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.NANOSECONDS, value);
    }

    public static <T> TableColumn<T> bytes(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.BYTES, value);
    }

    public static <T> TableColumn<T> share(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.SHARE, value);
    }

    public static <T> TableColumn<T> ratio(String key, @Nullable String heading, Function<T, @Nullable Object> value) {
        return of(key, heading, Kind.RATIO, value);
    }

    /** Null keeps it from people. */
    public TableColumn<T> headed(@Nullable Message other) {
        return new TableColumn<>(key, other, kind, value, traits);
    }

    /** For values that are lists. */
    public static <T> TableColumn<T> listed(TableColumn<T> column) {
        return new TableColumn<>(column.key, column.heading, column.kind, column.value, Set.of(Trait.LIST));
    }

    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.WORD || kind == Kind.FLAG;
    }

    /** What it means, in a sentence or two. Null for a column that a user's data or query has named. */
    public @Nullable Message help() {
        return heading != null && heading.key().startsWith(HEADINGS)
                ? Message.of("columnhelp." + heading.key().substring(HEADINGS.length()))
                : null;
    }

    /** The same field of something that holds a {@code T}. */
    public <R> TableColumn<R> within(Function<R, T> part) {
        return new TableColumn<>(key, heading, kind, row -> value.apply(part.apply(row)), traits);
    }

    /** Numbers go by size, also where they are text, and what is unknown comes first. */
    public int compare(T left, T right) {
        Object one = value.apply(left);
        Object other = value.apply(right);
        if (one == null || other == null) {
            return Boolean.compare(one != null, other != null);
        }
        if (one instanceof Number number && other instanceof Number otherNumber) {
            return !(number instanceof Long && otherNumber instanceof Long)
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
    public Message display(T row) {
        return displayCell(value.apply(row));
    }

    Message displayCell(@Nullable Object cell) {
        if (kind == Kind.RANKS && cell instanceof List<?> ranks) {
            return Message.ranges(ranks.stream().map(Integer.class::cast).toList());
        }
        if (cell instanceof List<?> list) {
            Message shown = Message.list(
                    list.stream().limit(SHOWN_ELEMENTS).map(this::displayOne).toList());
            return list.size() > SHOWN_ELEMENTS ? Message.of("table.more_elements", shown, list.size()) : shown;
        }
        return cell == null ? UNKNOWN : displayOne(cell);
    }

    private Message displayOne(Object cell) {
        return switch (kind) {
            case NANOSECONDS -> Message.duration(((Number) cell).longValue());
            case BYTES -> Message.bytes(((Number) cell).longValue());
            case FLOPS -> Message.verbatim(Units.flops(((Number) cell).doubleValue()));
            case SHARE -> Message.percent(((Number) cell).doubleValue());
            case RATIO -> Message.verbatim(Units.twoDecimals(((Number) cell).doubleValue()));
            case WORD -> Message.word(cell);
            case TEXT, FLAG, NUMBER, RANKS ->
                cell instanceof Boolean flag ? Message.word(flag ? "yes" : "no") : Message.of("common.embedded", cell);
        };
    }
}
