package dev.ridgeline.model;

import dev.ridgeline.result.Warning;
import java.util.Locale;

/** A warning that travels with a capture or a result. */
public record Note(String code, String message) implements Warning {
    public static Note of(String code, String format, Object... values) {
        return new Note(code, String.format(Locale.ROOT, format, values));
    }
}
