package dev.ridgeline.cli;

import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.text.InvalidValueException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The chip's peak, as the user states it. */
final class PeakOption {
    @Option(names = "--peak-tflops", paramLabel = "TFLOPS", descriptionKey = "peak-tflops", converter = Converter.class)
    @Nullable
    Double tflops;

    static final class Converter implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return ChipPeak.parseTflops(text).orElseThrow(() -> new InvalidValueException("cli.bad_peak", text));
        }
    }
}
