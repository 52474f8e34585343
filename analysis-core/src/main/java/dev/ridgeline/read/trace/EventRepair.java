package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Repairs invalid JSON: bare quotes and backslashes, control bytes, bad UTF-8. A value that is missing or a bare word becomes text. */
final class EventRepair {
    /** What follows the quote that really ends a key, or a value. */
    private static final Pattern AFTER_KEY = Pattern.compile("\\s*+:");

    private static final Pattern NEXT_KEY = Pattern.compile("\\s*+,\\s*+\"[^\"\\\\]{1,100}+\"\\s*+:");
    private static final Pattern AFTER_MEMBER =
            Pattern.compile("[\\s}]*+$|\\s*+}[\\s}\\]]*+(?:$|,\\s*+[\"{\\[])|" + NEXT_KEY.pattern());
    private static final Pattern AFTER_ELEMENT = Pattern.compile("\\s*+[,\\]]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:[\"\\\\/bfnrt]|u\\p{XDigit}{4})");

    private static final Pattern VALUE = Pattern.compile(
            "\\s*+(?:[\"{\\[]|(?:true|false|null|-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)\\s*+[,}])");
    private static final Pattern BARE_VALUE = Pattern.compile("([^\"{}]*?)(?=\\s*+(?:,\\s*+\"|}))");

    private static final int LONGEST_BARE_VALUE = 1_000;

    private final String text;
    private final StringBuilder repaired = new StringBuilder("[");

    private EventRepair(String text) {
        this.text = text;
    }

    /** The event, which may still be unreadable, after one leading byte for the parser's use. */
    static byte[] repair(byte[] bytes, int from, int to) {
        // Decoding replaces bad UTF-8.
        return new EventRepair(new String(bytes, from, to - from, UTF_8))
                .repair()
                .getBytes(UTF_8);
    }

    private String repair() {
        StringBuilder containers = new StringBuilder(" ");
        char previous = ' ';
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            repaired.append(next);
            if (next == '"') {
                boolean inArray = containers.charAt(containers.length() - 1) == '[';
                at = copyString(at, inArray ? AFTER_ELEMENT : previous == ':' ? AFTER_MEMBER : AFTER_KEY);
            } else if (next == ':' && !follows(VALUE, at)) {
                at = quoteBareValue(at);
            } else if (next == '{' || next == '[') {
                containers.append(next);
            } else if ((next == '}' || next == ']') && containers.length() > 1) {
                containers.setLength(containers.length() - 1);
            }
            previous = Character.isWhitespace(next) ? previous : next;
        }
        return repaired.toString();
    }

    private int copyString(int from, Pattern afterEnd) {
        int at = from;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '"' && follows(afterEnd, at)) {
                repaired.append('"');
                break;
            } else if (next == '\\'
                    && follows(ESCAPE, at - 1)
                    && !(text.charAt(at) == '"' && follows(NEXT_KEY, at + 1))) {
                repaired.append('\\').append(text.charAt(at++));
            } else if (next == '"' || next == '\\' || next < ' ') {
                repaired.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                repaired.append(next);
            }
        }
        return at;
    }

    private int quoteBareValue(int from) {
        Matcher bare = BARE_VALUE.matcher(text).region(from, Math.min(text.length(), from + LONGEST_BARE_VALUE));
        if (!bare.lookingAt()) {
            return from;
        }
        repaired.append('"')
                .append(JsonStringEncoder.getInstance()
                        .quoteAsString(bare.group(1).strip()))
                .append('"');
        return bare.end();
    }

    private boolean follows(Pattern pattern, int at) {
        return pattern.matcher(text).region(at, text.length()).lookingAt();
    }
}
