package dev.ridgeline.cli;

import picocli.CommandLine;

/** Reads {@code 5%} or {@code 5} as a twentieth. */
final class Percentage implements CommandLine.ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
        if (!text.matches("\\d{1,6}(?:\\.\\d+)? ?%?")) {
            throw new CommandLine.TypeConversionException("'%s' is not a percentage such as 5%%".formatted(text));
        }
        return Double.parseDouble(text.replace("%", "")) / 100;
    }
}
