package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.trace.TraceExport;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export")
final class ExportCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--from", paramLabel = "TIME", converter = TimeConverter.class)
    private @Nullable Long fromNs;

    @Option(names = "--to", paramLabel = "TIME", converter = TimeConverter.class)
    private @Nullable Long toNs;

    @Mixin
    private SelectionOptions part = new SelectionOptions();

    @Option(names = "--format", paramLabel = "FORMAT")
    private TraceExport.@Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE")
    private @Nullable Path file;

    @Override
    int run(CommandContext context) throws IOException {
        TraceExport.Format chosen = format != null
                ? format
                : TraceExport.Format.of(file == null ? "" : String.valueOf(file.getFileName()))
                        .orElseThrow(() -> wrongUsage("cli.export_extension", file));
        if (chosen == TraceExport.Format.ARROW && file == null) {
            throw wrongUsage("cli.arrow_needs_file");
        }
        if (part.hasSteps() && (fromNs != null || toNs != null)) {
            throw wrongUsage("cli.step_or_window");
        }
        if (fromNs != null && toNs != null && toNs <= fromNs) {
            throw wrongUsage("cli.to_after_from");
        }
        ResolvedInputs inputs = part.resolve(context, arguments);
        inputs.warnings().forEach(console()::warn);
        RunAnalysis analysis = inputs.onlyOne();
        StoredRun run = analysis.run;
        if (analysis.members().isEmpty()) {
            throw new UserException("cli.nothing_chosen", run.name(), Message.ranges(run.ranks()));
        }
        TraceExport window = new TraceExport(run, analysis.members(), spanOf(analysis));
        long slices = file == null
                ? window.writeTo(console().out(), chosen, Progress.NONE)
                : window.writeTo(file, chosen, Progress.NONE);
        console()
                .tell(
                        slices == 0
                                ? Message.of(
                                        "cli.empty_window",
                                        fromNs == null ? Message.of("cli.the_start") : Message.duration(fromNs),
                                        toNs == null ? Message.of("cli.the_end") : Message.duration(toNs),
                                        run.name(),
                                        Message.duration(run.durationNs()))
                                : Message.of("cli.wrote_slices", Message.count(slices, "slice")));
        return inputs.status();
    }

    private @Nullable TimeSpan spanOf(RunAnalysis analysis) {
        if (!part.hasSteps()) {
            return fromNs == null && toNs == null
                    ? null
                    : new TimeSpan(
                            requireNonNullElse(fromNs, -DecimalParser.LIMIT),
                            requireNonNullElse(toNs, DecimalParser.LIMIT));
        }
        return analysis.<TimeSpan>detail(step -> Stream.ofNullable(step.extent())).rows().stream()
                .map(StepRow::figures)
                .reduce(TimeSpan::spanning)
                .orElseThrow(() -> new UserException("cli.no_such_steps", analysis.run.name()));
    }
}
