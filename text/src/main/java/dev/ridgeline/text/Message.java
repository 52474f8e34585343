package dev.ridgeline.text;

import java.io.EOFException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * What the product says, before it has a language. The key {@code area.name} is looked up in the bundle of that area.
 * Notes are stored with their keys, so a message whose arguments change needs a new key.
 *
 * @param arguments each a string, a long, a double or a message
 */
public record Message(String key, List<Object> arguments) {
    static final String VERBATIM = "common.verbatim";
    static final String EMBEDDED = "common.embedded";
    static final String DURATION = "common.duration";
    static final String BYTES = "common.bytes";
    static final String PERCENT = "common.percent";

    /** The start of the keys whose words stand between the arguments. */
    static final String JOINED = "common.joined.";

    private static final Map<Enum<?>, Message> WORDS = new ConcurrentHashMap<>();

    public static final Message EMPTY = verbatim("");

    /** A collection becomes a {@link #list}, a failure its {@link #reason}, and a constant its {@link #word}. */
    public static Message of(String key, @Nullable Object... arguments) {
        Object[] typed = new Object[arguments.length];
        Arrays.setAll(typed, index -> asArgument(arguments[index]));
        return new Message(key, List.of(typed));
    }

    /** Text that no language changes: a name from a profile, a command, or what another program said. */
    public static Message verbatim(@Nullable Object text) {
        return of(VERBATIM, String.valueOf(text));
    }

    public static Message duration(long ns) {
        return of(DURATION, ns);
    }

    public static Message bytes(long bytes) {
        return of(BYTES, bytes);
    }

    public static Message percent(double fraction) {
        return of(PERCENT, fraction);
    }

    /** "1 rank", "2 ranks". The nouns are in the bundle {@code count}. */
    public static Message count(long count, String noun) {
        return of("count." + noun, count);
    }

    /** "0-3, 6"; "unknown" if there are none. */
    public static Message ranges(List<Integer> ascending) {
        return ascending.isEmpty() ? of("word.unknown") : verbatim(Units.ranges(ascending));
    }

    /** A status, a kind or another code as people read it. One that the bundle {@code word} lacks is shown as it is. */
    public static Message word(Object code) {
        return code instanceof Enum<?> constant
                ? WORDS.computeIfAbsent(constant, unseen -> word(constant.name().toLowerCase(Locale.ROOT)))
                : wordOf(code.toString());
    }

    private static Message wordOf(String word) {
        return Bundles.has("word." + word) ? of("word." + word) : verbatim(word);
    }

    /** With commas between the items. */
    public static Message list(Collection<?> items) {
        return of(JOINED + "list", items.toArray());
    }

    /** A list that is cut after so many items, and then says how many more there are. */
    public static Message firstOf(List<?> items, int shown) {
        return items.size() <= shown
                ? list(items)
                : of("common.and_more", items.subList(0, shown), items.size() - shown);
    }

    /** With "or" between the items. */
    public static Message alternatives(Collection<?> items) {
        return of(JOINED + "alternatives", items.toArray());
    }

    /** One after another. Null and empty ones are left out. */
    public static Message sentences(@Nullable Object... sentences) {
        return of(
                JOINED + "sentences",
                Arrays.stream(sentences)
                        .filter(each -> each != null && !EMPTY.equals(each))
                        .toArray());
    }

    /** What went wrong. Java's file exceptions often carry only a path, so they get words here. */
    public static Message reason(Throwable failure) {
        if (failure instanceof HasMessage worded) {
            return worded.text();
        } else if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return reason(unchecked.getCause());
        } else if (failure instanceof AccessDeniedException denied) {
            return of("common.denied", denied.getFile());
        } else if (failure instanceof NoSuchFileException missing) {
            return of("common.missing", missing.getFile());
        } else if (failure instanceof FileAlreadyExistsException existing) {
            return of("common.exists", existing.getFile());
        } else if (failure instanceof EOFException) {
            return of("common.cut");
        } else if (failure instanceof ZipException) {
            return of("common.packed_damaged");
        } else if (failure instanceof FileSystemException refused && refused.getReason() != null) {
            // Its message would name a temporary file.
            return verbatim(refused.getReason());
        }
        String message = failure.getMessage();
        return verbatim(
                message == null
                        ? failure.getClass().getSimpleName()
                        : message.lines().findFirst().orElse(""));
    }

    /** The last failure among a message's arguments, which an exception keeps as its cause. */
    public static @Nullable Throwable causeAmong(@Nullable Object[] arguments) {
        Throwable cause = null;
        for (Object argument : arguments) {
            cause = argument instanceof Throwable failure ? failure : cause;
        }
        return cause;
    }

    public boolean isEmpty() {
        return equals(EMPTY);
    }

    public String in(Language language) {
        return Bundles.format(this, language);
    }

    /** For programs: JSON, CSV and the Java API are always English. */
    public String english() {
        return in(Language.EN);
    }

    /** Text that is passed on verbatim can have several lines. Any other message is one. */
    public Stream<Message> lines() {
        return key.equals(VERBATIM) ? english().lines().map(Message::verbatim) : Stream.of(this);
    }

    /** Whether this release has words for all of it. It may not have for a stored message. */
    public boolean hasWords() {
        return Bundles.has(key)
                && arguments.stream().allMatch(each -> !(each instanceof Message inner) || inner.hasWords());
    }

    /** With every string in it changed, at any depth. */
    public Message mapStrings(UnaryOperator<String> change) {
        return of(
                key,
                arguments.stream()
                        .map(each -> each instanceof Message inner
                                ? inner.mapStrings(change)
                                : each instanceof String text ? change.apply(text) : each)
                        .toArray());
    }

    /** With the key {@code KEY.VARIANT} for each key that has such a variant, at any depth. */
    public Message inVariant(String variant) {
        return of(
                Bundles.has(key + "." + variant) ? key + "." + variant : key,
                arguments.stream()
                        .map(each -> each instanceof Message inner ? inner.inVariant(variant) : each)
                        .toArray());
    }

    @Override
    public String toString() {
        return english();
    }

    private static Object asArgument(@Nullable Object value) {
        if (value instanceof String || value instanceof Message || value instanceof Long || value instanceof Double) {
            return value;
        } else if (value instanceof Integer number) {
            return number.longValue();
        } else if (value instanceof Throwable failure) {
            return reason(failure);
        } else if (value instanceof HasMessage worded) {
            return worded.text();
        } else if (value instanceof Collection<?> items) {
            return list(items);
        }
        return value instanceof Enum ? word(value) : String.valueOf(value);
    }
}
