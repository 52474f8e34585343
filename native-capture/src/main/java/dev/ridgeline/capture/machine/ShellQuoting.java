package dev.ridgeline.capture.machine;

import dev.ridgeline.text.InvalidValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Between a list of arguments and one line of shell. Nothing is ever expanded. */
public final class ShellQuoting {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private ShellQuoting() {}

    public static String quote(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String join(List<String> words) {
        return words.stream().map(ShellQuoting::quote).collect(Collectors.joining(" "));
    }

    /** Fills each {@code %s} of a script with a value, as one word. */
    public static String script(String template, Object... values) {
        return String.format(
                Locale.ROOT,
                template,
                Arrays.stream(values).map(value -> quote(String.valueOf(value))).toArray());
    }

    /** @throws IllegalArgumentException if a quotation is not closed */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean begun = false;
        char open = 0;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            if (next == '\\' && at + 1 < line.length() && escapes(open, line.charAt(at + 1))) {
                char escaped = line.charAt(++at);
                word.append(escaped == '\n' ? "" : escaped);
                begun |= escaped != '\n';
            } else if (open != 0 ? next == open : next == '\'' || next == '"') {
                open = open == 0 ? next : 0;
                begun = true;
            } else if (open != 0 || !Character.isWhitespace(next)) {
                word.append(next);
                begun = true;
            } else if (begun) {
                words.add(word.toString());
                word.setLength(0);
                begun = false;
            }
        }
        if (open != 0) {
            throw new InvalidValueException("machine.unclosed_quote", open);
        }
        if (begun) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean escapes(char open, char escaped) {
        return open == 0 || (open == '"' && "\"\\$`\n".indexOf(escaped) >= 0);
    }
}
