package dev.ridgeline.cli;

import dev.ridgeline.text.InvalidValueException;
import picocli.CommandLine.ITypeConverter;

/** Reads {@code 5%} or {@code 5} as a twentieth. */
final class PercentageConverter implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
        if (!text.matches("\\d{1,6}(?:\\.\\d+)? ?%?")) {
            throw new InvalidValueException("cli.not_a_percentage", text);
        }
        return Double.parseDouble(text.replace("%", "")) / 100;
    }
}
