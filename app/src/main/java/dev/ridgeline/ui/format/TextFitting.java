package dev.ridgeline.ui.format;

import dev.ridgeline.text.Units;
import java.util.Locale;

/** Fits text by counting characters, since measuring it costs more than drawing it. */
public final class TextFitting {
    private static final char FIRST_WIDE = 0x2E80;

    private TextFitting() {}

    /** A Chinese character counts twice. */
    public static int cells(String text) {
        return text.chars().map(next -> next >= FIRST_WIDE ? 2 : 1).sum();
    }

    /** One line of at most so many cells. */
    public static String fit(String text, double cells) {
        double room = cells;
        for (int at = 0; at < text.length(); at++) {
            room -= text.charAt(at) >= FIRST_WIDE ? 2 : 1;
            if (room < 0) {
                return oneLine(at <= 2 ? text.substring(0, at) : text.substring(0, at - 1) + "…");
            }
        }
        return oneLine(text);
    }

    /** For names that differ only at their ends. */
    public static String fitAroundMiddle(String text, double cells) {
        if (cells(text) <= cells) {
            return oneLine(text);
        }
        String end = text.substring(
                text.length() - Math.min(text.length(), (int) (cells * 0.4 * text.length() / cells(text))));
        return fit(text, cells - cells(end)) + oneLine(end);
    }

    /** The nanoseconds beside a time that is rounded. */
    public static String exactly(long ns) {
        return Math.abs(ns) < 1_000_000
                ? Units.duration(ns)
                : String.format(Locale.ROOT, "%s  (%,d ns)", Units.duration(ns), ns);
    }

    public static String percent(long part, long whole) {
        return whole <= 0 ? "-" : String.format(Locale.ROOT, "%.1f %%", 100.0 * (double) part / (double) whole);
    }

    private static String oneLine(String text) {
        return text.replace('\n', ' ').replace('\r', ' ');
    }
}
