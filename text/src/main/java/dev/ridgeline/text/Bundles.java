package dev.ridgeline.text;

import java.text.Format;
import java.text.MessageFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Finds a message's words in {@code dev/ridgeline/messages/AREA.properties} of any module, and fills them in. A
 * pattern is one of {@link MessageFormat}, except that an apostrophe is always an apostrophe.
 */
public final class Bundles {
    /** A table asks for each of its cells, and {@link ResourceBundle}'s own cache is slow. */
    private static final Map<List<Object>, ResourceBundle> BUNDLES = new ConcurrentHashMap<>();

    /** The search for a class of that name would open every jar. */
    private static final ResourceBundle.Control ONLY_PROPERTIES =
            ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private Bundles() {}

    /** Whether there are words for the key. */
    public static boolean has(String key) {
        try {
            return of(areaOf(key), Language.EN).containsKey(nameOf(key));
        } catch (MissingResourceException noSuchArea) {
            return false;
        }
    }

    public static ResourceBundle of(String area, Language language) {
        return ResourceBundle.getBundle(
                "dev.ridgeline.messages." + area,
                language == Language.EN ? Locale.ROOT : Locale.forLanguageTag(language.code()),
                ONLY_PROPERTIES);
    }

    static String format(Message message, Language language) {
        List<Object> arguments = message.arguments();
        return switch (message.key()) {
            case Message.VERBATIM, Message.EMBEDDED ->
                inWords(arguments.get(0), language).toString();
            case Message.DURATION -> Units.duration(((Number) arguments.get(0)).longValue());
            case Message.BYTES -> Units.bytes(((Number) arguments.get(0)).longValue());
            case Message.PERCENT -> Units.percent(((Number) arguments.get(0)).doubleValue());
            default -> {
                String pattern = BUNDLES.computeIfAbsent(
                                List.of(areaOf(message.key()), language), unseen -> of(areaOf(message.key()), language))
                        .getString(nameOf(message.key()));
                if (message.key().startsWith(Message.JOINED)) {
                    yield arguments.stream()
                            .map(each -> inWords(each, language).toString())
                            .collect(Collectors.joining(pattern));
                }
                yield arguments.isEmpty()
                        ? pattern
                        : fill(
                                pattern,
                                arguments.stream()
                                        .map(each -> inWords(each, language))
                                        .toArray());
            }
        };
    }

    private static Object inWords(Object argument, Language language) {
        return argument instanceof Message inner ? inner.in(language) : argument;
    }

    /** A number is shown as it would be typed, unless the pattern asks for {@code {0,number}} or a choice. */
    private static String fill(String pattern, Object[] arguments) {
        MessageFormat format = new MessageFormat(pattern.replace("'", "''"), Locale.ROOT);
        Format[] formats = format.getFormatsByArgumentIndex();
        for (int index = 0; index < Math.min(formats.length, arguments.length); index++) {
            arguments[index] = formats[index] == null ? arguments[index].toString() : arguments[index];
        }
        return format.format(arguments);
    }

    private static String areaOf(String key) {
        return key.substring(0, Math.max(0, key.indexOf('.')));
    }

    private static String nameOf(String key) {
        return key.substring(key.indexOf('.') + 1);
    }
}
