package dev.ridgeline.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Which steps a command is about. */
final class StepOption {
    @CommandLine.Option(
            names = "--step",
            split = ",",
            paramLabel = "STEP",
            description = "Only these steps, such as 10,12-14.")
    private List<String> steps = new ArrayList<>();

    List<String> labels() {
        return steps.stream()
                .flatMap(step -> SubsetOptions.Range.parse(step)
                        .map(range -> range.numbers().map(String::valueOf))
                        .orElse(Stream.of(step)))
                .toList();
    }
}
