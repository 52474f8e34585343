package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.TraceWindow;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.read.io.Decimals;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "export",
        description = "Write a stretch of a run's timeline as trace-event JSON, Arrow or CSV.")
final class ExportCommand extends Subcommand {
    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A profile's file or folder, which is imported if need be, or the name of a run.")
    private List<String> arguments = new ArrayList<>();

    @CommandLine.Option(
            names = "--from",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "From this position, such as 12.5ms. A bare number is nanoseconds.")
    private @Nullable Long fromNs;

    @CommandLine.Option(
            names = "--to",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Up to this position.")
    private @Nullable Long toNs;

    @CommandLine.Mixin
    private SelectionOptions part = new SelectionOptions();

    @CommandLine.Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "json (default), arrow or csv. With -o, the default follows the file's extension.")
    private TraceWindow.@Nullable Format format;

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file instead of standard output.")
    private @Nullable Path file;

    @Override
    int run(Ridgeline ridgeline) throws IOException {
        TraceWindow.Format chosen = format != null
                ? format
                : TraceWindow.Format.of(file == null ? "" : String.valueOf(file.getFileName()))
                        .orElseThrow(() ->
                                wrongUsage("%s does not end in .json, .arrow or .csv; name it so, or give --format"
                                        .formatted(file)));
        if (chosen == TraceWindow.Format.ARROW && file == null) {
            throw wrongUsage("Arrow is no text; give a file with -o");
        }
        if (part.hasSteps() && (fromNs != null || toNs != null)) {
            throw wrongUsage("give either --step, or --from and --to");
        }
        if (fromNs != null && toNs != null && toNs <= fromNs) {
            throw wrongUsage("--to must be after --from");
        }
        Inputs inputs = part.resolve(ridgeline, workspace(), arguments, console());
        inputs.warnings().forEach(console()::warn);
        RunAnalysis analysis = inputs.onlyOne();
        StoredRun run = analysis.run();
        if (analysis.members().isEmpty()) {
            throw new RidgelineException("%s has nothing for the chosen ranks and roles; its ranks are %s."
                    .formatted(run.name(), Units.ranges(run.ranks())));
        }
        TraceWindow window = new TraceWindow(run, analysis.members(), spanOf(analysis));
        long slices = file == null
                ? window.writeTo(console().out(), chosen, Progress.NONE)
                : window.writeTo(file, chosen, Progress.NONE);
        console()
                .tell(
                        slices == 0
                                ? "warning: No slice lies in that window (%s to %s); %s is %s long."
                                        .formatted(
                                                fromNs == null ? "the start" : Units.duration(fromNs),
                                                toNs == null ? "the end" : Units.duration(toNs),
                                                run.name(),
                                                Units.duration(run.durationNs()))
                                : "Wrote %s.".formatted(Units.count(slices, "slice")));
        return inputs.status();
    }

    private @Nullable TimeSpan spanOf(RunAnalysis analysis) {
        if (!part.hasSteps()) {
            return fromNs == null && toNs == null
                    ? null
                    : new TimeSpan(
                            requireNonNullElse(fromNs, -Decimals.LIMIT), requireNonNullElse(toNs, Decimals.LIMIT));
        }
        return analysis.<TimeSpan>detail(step -> Stream.ofNullable(step.extent())).rows().stream()
                .map(StepRow::figures)
                .reduce(TimeSpan::hull)
                .orElseThrow(
                        () -> new RidgelineException("%s has none of the chosen steps; `ridgeline steps` lists them."
                                .formatted(analysis.run().name())));
    }
}
