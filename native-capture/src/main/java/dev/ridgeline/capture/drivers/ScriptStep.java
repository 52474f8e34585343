package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;

/** @param script empty for something that the desktop does */
public record ScriptStep(Message comment, String script) {
    static String writing(String file, String text) {
        String end = "EOF";
        while (text.contains(end)) {
            end += "_";
        }
        return "cat > %s <<'%s' || exit\n%s\n%2$s\n".formatted(ShellQuoting.quote(file), end, text);
    }
}
