package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Finds what looks like the start of an event: a closing brace, a comma or a new line, an opening brace and one of an event's keys. */
final class EventBoundaries {
    static final int NONE = -1;

    private static final int LONGEST_KEY = 4;

    private EventBoundaries() {}

    /** The first such start after {@code from}. */
    static int next(byte[] bytes, int from, int to) {
        for (int at = from + 1; at < to; at++) {
            if (bytes[at] == '{' && startsEvent(bytes, from, at, to)) {
                return at;
            }
        }
        return NONE;
    }

    static int last(byte[] bytes, int from, int to) {
        for (int at = to - 1; at > from; at--) {
            if (bytes[at] == '{' && startsEvent(bytes, from, at, to)) {
                return at;
            }
        }
        return NONE;
    }

    static int skipSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The offset of the last byte before {@code to} that is no space; {@code from - 1} if there is none. */
    static int lastNonSpace(byte[] bytes, int from, int to) {
        int at = to - 1;
        while (at >= from && isSpace(bytes[at])) {
            at--;
        }
        return at;
    }

    static boolean isSpace(byte character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    private static boolean startsEvent(byte[] bytes, int from, int brace, int to) {
        int comma = lastNonSpace(bytes, from, brace);
        boolean startsLine = comma >= from && bytes[comma] == '}' && bytes[brace - 1] == '\n';
        if (!startsLine && (comma < from || bytes[comma] != ',')) {
            return false;
        }
        int closing = startsLine ? comma : lastNonSpace(bytes, from, comma);
        int quote = skipSpace(bytes, brace + 1, to);
        if (closing < from || bytes[closing] != '}' || quote >= to || bytes[quote] != '"') {
            return false;
        }
        for (int end = quote + 1; end < to && end <= quote + 1 + LONGEST_KEY; end++) {
            if (bytes[end] == '"') {
                String key = new String(bytes, quote + 1, end - quote - 1, ISO_8859_1);
                return RawEvent.fieldOf(key) != RawEvent.IGNORED;
            }
        }
        return false;
    }
}
