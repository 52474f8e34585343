package dev.ridgeline.findings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A sentence that the window can translate.
 *
 * @param english has a {@code %s} for each value
 */
public record Phrase(String key, String english, List<String> values) {
    static Phrase of(String key, String english, Object... values) {
        return new Phrase(
                key, english, Arrays.stream(values).map(String::valueOf).toList());
    }

    /** For text that is worded elsewhere. */
    static Phrase quoting(String text) {
        return new Phrase("", "%s", List.of(text));
    }

    public String text() {
        return String.format(Locale.ROOT, english, values.toArray());
    }
}
