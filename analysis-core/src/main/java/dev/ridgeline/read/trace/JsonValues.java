package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ridgeline.batch.LittleEndianLongs;
import java.util.HexFormat;

/**
 * Passes over ordinary JSON values, and declines anything else, damaged or merely unusual. It must accept nothing that
 * Jackson would refuse. Each method takes the offset at which its piece starts and returns the offset after it, or {@link #DECLINED}.
 */
final class JsonValues {
    static final int DECLINED = -1;

    private static final int MAX_NESTING = 16;
    private static final int MAX_NUMBER_BYTES = 64;
    private static final int MAX_KEY_BYTES = 256;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long TRUE = literal("true");
    private static final long NULL = literal("null");
    private static final long FALSE = literal("false");

    private JsonValues() {}

    static int value(byte[] bytes, int at, int depth) {
        byte first = bytes[at];
        if (first == '"') {
            int quote = string(bytes, at + 1);
            return quote == DECLINED ? DECLINED : quote + 1;
        }
        return first <= '9' ? number(bytes, at) : containerOrLiteral(bytes, at, depth);
    }

    /** From after its opening quote. Unlike the others, it returns the offset of the closing quote. */
    static int string(byte[] bytes, int from) {
        int at = nextSpecial(bytes, from);
        return bytes[at] == '"' ? at : restOfString(bytes, at);
    }

    private static int restOfString(byte[] bytes, int special) {
        int at = special;
        while (bytes[at] != '"') {
            at = bytes[at] == '\\' ? escape(bytes, at + 1) : character(bytes, at);
            if (at == DECLINED) {
                return DECLINED;
            }
            at = nextSpecial(bytes, at);
        }
        return at;
    }

    /** The first quote, backslash, control character or byte above ASCII. */
    private static int nextSpecial(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndianLongs.get(bytes, at);
            // A subtraction sets a byte's high bit where it was a match. It can borrow only from bytes after the first.
            long found = (word | (word - ONES * ' ') | ((word ^ ONES * '"') - ONES) | ((word ^ ONES * '\\') - ONES))
                    & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    private static int escape(byte[] bytes, int at) {
        byte letter = bytes[at];
        return letter == 'n' || letter == 'r' ? at + 1 : rareEscape(bytes, at);
    }

    private static int rareEscape(byte[] bytes, int at) {
        if (bytes[at] != 'u') {
            return "\"\\/bft".indexOf(bytes[at]) >= 0 ? at + 1 : DECLINED;
        }
        for (int digit = 1; digit <= 4; digit++) {
            if (!HexFormat.isHexDigit(bytes[at + digit])) {
                return DECLINED;
            }
        }
        return at + 5;
    }

    /** Two or three bytes of UTF-8, short of the surrogates. */
    private static int character(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xEF || lead == 0xED || (bytes[at + 1] & 0xC0) != 0x80) {
            return DECLINED;
        }
        return lead < 0xE0 ? at + 2 : (bytes[at + 2] & 0xC0) == 0x80 ? at + 3 : DECLINED;
    }

    static int number(byte[] bytes, int from) {
        int at = bytes[from] == '-' ? from + 1 : from;
        at = bytes[at] == '0' ? at + 1 : digits(bytes, at);
        if (at != DECLINED && bytes[at] == '.') {
            at = digits(bytes, at + 1);
        }
        if (at != DECLINED && (bytes[at] | ' ') == 'e') {
            at = digits(bytes, bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1);
        }
        return at - from > MAX_NUMBER_BYTES ? DECLINED : at;
    }

    /** At least one. */
    private static int digits(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndianLongs.get(bytes, at);
            long others = (word | (word - ONES * '0') | (word + ONES * (0x7F - '9'))) & HIGH_BITS;
            if (others != 0) {
                int end = at + (Long.numberOfTrailingZeros(others) >>> 3);
                return end == from ? DECLINED : end;
            }
        }
    }

    private static int containerOrLiteral(byte[] bytes, int at, int depth) {
        if (bytes[at] == '[' || bytes[at] == '{') {
            return depth < MAX_NESTING ? container(bytes, at, depth + 1) : DECLINED;
        }
        long four = LittleEndianLongs.prefix(bytes, at, 4);
        return four == TRUE || four == NULL
                ? at + 4
                : LittleEndianLongs.prefix(bytes, at, 5) == FALSE ? at + 5 : DECLINED;
    }

    private static int container(byte[] bytes, int opening, int depth) {
        int closing = bytes[opening] == '{' ? '}' : ']';
        int at = skipSpace(bytes, opening + 1);
        if (bytes[at] == closing) {
            return at + 1;
        }
        while (true) {
            if (closing == '}') {
                int keyEnd = nextSpecial(bytes, at + 1);
                if (bytes[at] != '"'
                        || bytes[keyEnd] != '"'
                        || bytes[keyEnd + 1] != ':'
                        || keyEnd - at > MAX_KEY_BYTES) {
                    return DECLINED;
                }
                at = skipSpace(bytes, keyEnd + 2);
            }
            at = value(bytes, at, depth);
            if (at == DECLINED) {
                return DECLINED;
            }
            at = skipSpace(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == closing ? at + 1 : DECLINED;
            }
            at = skipSpace(bytes, at + 1);
        }
    }

    /** Loops cost the compiler much time, so the usual one space or none gets by without. */
    private static int skipSpace(byte[] bytes, int from) {
        int at = bytes[from] == ' ' ? from + 1 : from;
        return bytes[at] > ' ' ? at : EventBoundaries.skipSpace(bytes, at, bytes.length);
    }

    private static long literal(String text) {
        return LittleEndianLongs.prefix(text.getBytes(US_ASCII), 0, text.length());
    }
}
