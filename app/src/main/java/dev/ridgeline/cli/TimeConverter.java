package dev.ridgeline.cli;

import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.text.InvalidValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;

/** Reads a time with a unit. */
final class TimeConverter implements ITypeConverter<Long> {
    private static final Pattern TIME = Pattern.compile("(-?[\\d.]+)\\s*(ns|us|µs|ms|s|)");

    @Override
    public Long convert(String text) {
        Matcher time = TIME.matcher(text.strip());
        long ns = time.matches() ? DecimalParser.scaled(time.group(1), digitsOf(time.group(2))) : Missing.VALUE;
        if (ns == Missing.VALUE) {
            throw new InvalidValueException("cli.not_a_time", text);
        }
        return ns;
    }

    private static int digitsOf(String unit) {
        return switch (unit) {
            case "s" -> 9;
            case "ms" -> DecimalParser.MILLIS;
            case "us", "µs" -> DecimalParser.MICROS;
            default -> 0;
        };
    }
}
