package dev.ridgeline.cli;

import dev.ridgeline.export.report.RunReport;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.io.OutputErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report")
final class ReportCommand extends Subcommand {
    enum Format {
        HTML,
        MARKDOWN
    }

    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE")
    private @Nullable Path file;

    @Option(names = "--format", paramLabel = "FORMAT")
    private @Nullable Format format;

    @Mixin
    private PeakOption peak = new PeakOption();

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Override
    int run(CommandContext context) {
        if (format == null && file != null && !String.valueOf(file).matches("(?i).*\\.(html?|md)")) {
            throw wrongUsage("cli.report_extension", file);
        }
        ResolvedInputs inputs = chosen.resolve(context, arguments);
        inputs.warnings().forEach(console()::warn);
        RunFacts facts = new RunFacts(inputs.onlyOne());
        RunReport.Remarks remarks =
                RunReport.Remarks.of(facts.recorded.run, context.workspace().userData());
        boolean asMarkdown = format != null
                ? format == Format.MARKDOWN
                : file == null || TableFormat.ofFile(file) == TableFormat.MARKDOWN;
        String page = asMarkdown
                ? RunReport.markdown(facts, console().language(), peak.tflops, remarks)
                : RunReport.html(facts, console().language(), peak.tflops, remarks);
        if (file == null) {
            console().out().print(page);
            console().out().flush();
        } else {
            try {
                Files.writeString(file, page);
            } catch (IOException failure) {
                throw OutputErrors.cannotWrite(file, failure);
            }
            console().tell("cli.wrote_file", file);
        }
        return inputs.status();
    }
}
