package dev.ridgeline.benchmarks;

import java.util.Locale;

/** Prints what was measured. */
final class ResultPrinter {
    private ResultPrinter() {}

    static void heading(String format, Object... values) {
        System.out.println("\n" + String.format(Locale.ROOT, format, values));
    }

    static void show(String what, double value, String unit) {
        System.out.println(line(what, value, unit));
    }

    static void showWithLimit(String what, double value, String unit, double limit) {
        System.out.println(line(what, value, unit)
                + String.format(Locale.ROOT, " target %s: %s", limit, value <= limit ? "met" : "MISSED"));
    }

    private static String line(String what, double value, String unit) {
        return String.format(Locale.ROOT, "  %-46s %9.2f %-3s", what, value, unit);
    }
}
