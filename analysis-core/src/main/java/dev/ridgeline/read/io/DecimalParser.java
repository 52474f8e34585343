package dev.ridgeline.read.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ridgeline.batch.LittleEndianLongs;
import dev.ridgeline.model.Missing;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Decimal text to nanoseconds with no floating point between: as a double, a Unix time in µs is 125 ns off. */
public final class DecimalParser {
    /** Digits by which to move the point to get nanoseconds. */
    public static final int MICROS = 3;

    public static final int MILLIS = 6;

    /** From megabytes to bytes. */
    public static final int MEGA = 6;

    /** The year 2096. Sums and differences of such times still fit a long. */
    public static final long LIMIT = 4_000_000_000_000_000_000L;

    private static final int SAFE_DIGITS = 19;
    private static final int MAX_LENGTH = 400;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ONES = 0x0101010101010101L;
    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private DecimalParser() {}

    /** The number times ten to the {@code shift}, rounded half up; {@link Missing#VALUE} if it is none or too large. */
    public static long scaled(byte[] text, int from, int to, int shift) {
        long plain = scaledIfPlain(text, from, to, shift);
        return plain != Missing.VALUE ? plain : scaledInAnyForm(new String(text, from, to - from, ISO_8859_1), shift);
    }

    private static long scaledIfPlain(byte[] text, int from, int to, int shift) {
        long value = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long eight = eightDigits(text, at);
            if (eight < 0) {
                break;
            }
            value = value * EIGHT_DIGITS + eight;
        }
        for (; at < to && isDigit(text[at]); at++) {
            value = value * 10 + (text[at] - '0');
        }
        if (at == from || at - from + shift > SAFE_DIGITS) {
            return Missing.VALUE;
        }
        if (at < to && text[at] == '.') {
            at++;
        }
        for (int place = 0; place < shift; place++) {
            value = value * 10 + (at < to && isDigit(text[at]) ? text[at++] - '0' : 0);
        }
        if (at < to && isDigit(text[at]) && text[at] >= '5') {
            value++;
        }
        while (at < to && isDigit(text[at])) {
            at++;
        }

        // Nineteen digits can wrap past the sign bit, but no further.
        return at == to && value >= 0 && value <= LIMIT ? value : Missing.VALUE;
    }

    public static long scaled(String text, int shift) {
        long plain = scaledIfPlain(text, shift);
        return plain != Missing.VALUE ? plain : scaledInAnyForm(text, shift);
    }

    /** Only of digits with one point at most. Anything else gives {@link Missing#VALUE}. */
    public static long scaledIfPlain(String text, int shift) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        return scaledIfPlain(bytes, 0, bytes.length, shift);
    }

    private static long scaledInAnyForm(String text, int shift) {
        if (text.isEmpty() || text.length() > MAX_LENGTH) {
            return Missing.VALUE;
        }
        try {
            BigDecimal number = new BigDecimal(text.strip());
            // Checked first, because rounding 1e999999999 would take minutes.
            long wholeDigits = (long) number.precision() - number.scale() + shift;
            if (number.signum() == 0 || wholeDigits < 0) {
                return 0;
            }
            long value = wholeDigits > SAFE_DIGITS
                    ? Long.MAX_VALUE
                    : number.scaleByPowerOfTen(shift)
                            .setScale(0, RoundingMode.HALF_UP)
                            .longValueExact();
            return value >= -LIMIT && value <= LIMIT ? value : Missing.VALUE;
        } catch (NumberFormatException | ArithmeticException notANumber) {
            return Missing.VALUE;
        }
    }

    /** Of up to 19 digits and nothing else. Negative for any other text, and for a number that is too large. */
    public static long digits(byte[] text, int from, int to) {
        long value = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long eight = eightDigits(text, at);
            if (eight < 0) {
                return eight;
            }
            value = value * EIGHT_DIGITS + eight;
        }
        for (; at < to && isDigit(text[at]); at++) {
            value = value * 10 + (text[at] - '0');
        }
        return at == to ? value : -1;
    }

    /** For a counter's value. NaN if the text is no number. */
    public static double toDouble(byte[] text, int from, int to) {
        long digits = 0;
        int point = -1;
        int at = from;
        for (; at < to && at - from < EXACT_DOUBLE_DIGITS; at++) {
            if (isDigit(text[at])) {
                digits = digits * 10 + (text[at] - '0');
            } else if (text[at] == '.' && point < 0 && at > from) {
                point = at;
            } else {
                break;
            }
        }
        if (at == to && to > from) {
            return (double) digits / POWERS_OF_TEN[point < 0 ? 0 : to - point - 1];
        }
        try {
            return Double.parseDouble(new String(text, from, to - from, ISO_8859_1));
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** All at once: neighbours are joined to numbers of two digits, those to four, and those to eight. -1 if a byte is no digit. */
    private static long eightDigits(byte[] text, int at) {
        long word = LittleEndianLongs.get(text, at);
        long digits = word - ONES * '0';
        if (((word | digits | (word + ONES * (0x7F - '9'))) & (ONES << 7)) != 0) {
            return -1;
        }
        long twos = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }
}
