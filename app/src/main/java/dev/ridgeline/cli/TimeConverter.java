package dev.ridgeline.cli;

import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.Decimals;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a time with a unit. */
final class TimeConverter implements CommandLine.ITypeConverter<Long> {
    private static final Pattern TIME = Pattern.compile("(-?[\\d.]+)\\s*(ns|us|µs|ms|s|)");

    @Override
    public Long convert(String text) {
        Matcher time = TIME.matcher(text.strip());
        long ns = time.matches() ? Decimals.scaled(time.group(1), digitsOf(time.group(2))) : Unknown.VALUE;
        if (ns == Unknown.VALUE) {
            throw new CommandLine.TypeConversionException(
                    "'%s' is not a time such as 12.5ms, 300us or 2s".formatted(text));
        }
        return ns;
    }

    private static int digitsOf(String unit) {
        return switch (unit) {
            case "s" -> 9;
            case "ms" -> Decimals.MILLIS;
            case "us", "µs" -> Decimals.MICROS;
            default -> 0;
        };
    }
}
