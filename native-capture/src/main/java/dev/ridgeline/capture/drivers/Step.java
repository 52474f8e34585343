package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.Words;

/** @param script empty for something that the desktop does */
public record Step(String comment, String script) {
    static String writing(String file, String text) {
        String end = "EOF";
        while (text.contains(end)) {
            end += "_";
        }
        return "cat > %s <<'%s' || exit\n%s\n%2$s\n".formatted(Words.quote(file), end, text);
    }
}
