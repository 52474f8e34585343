package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.Advisor;
import dev.ridgeline.export.TableFormat;
import dev.ridgeline.export.report.RunReport;
import dev.ridgeline.findings.Facts;
import dev.ridgeline.model.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "report",
        description = "Write one self-contained page with a run's findings, charts, tables and fusion advice.")
final class ReportCommand extends Subcommand {
    enum Format {
        HTML,
        MARKDOWN
    }

    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A profile's file or folder, which is imported if need be, or the name of a run.")
    private List<String> arguments = new ArrayList<>();

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this .html or .md file instead of standard output.")
    private @Nullable Path file;

    @CommandLine.Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "html or markdown. Default: by the file's extension, and markdown without a file.")
    private @Nullable Format format;

    @CommandLine.Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Override
    int run(Ridgeline ridgeline) {
        if (format == null && file != null && !String.valueOf(file).matches("(?i).*\\.(html?|md)")) {
            throw wrongUsage(
                    "a report is an .html or an .md file; for another name than '%s' give --format".formatted(file));
        }
        Inputs inputs = chosen.resolve(ridgeline, workspace(), arguments, console());
        inputs.warnings().forEach(console()::warn);
        Facts facts = new Facts(inputs.onlyOne(), Advisor.adviseIfPossible(inputs.onlyOne()));
        boolean asMarkdown = format != null
                ? format == Format.MARKDOWN
                : file == null || TableFormat.ofFile(file) == TableFormat.MARKDOWN;
        String page = asMarkdown ? RunReport.markdown(facts) : RunReport.html(facts);
        if (file == null) {
            console().out().print(page);
            console().out().flush();
        } else {
            try {
                Files.writeString(file, page);
            } catch (IOException failure) {
                throw Failures.cannotWrite(file, failure);
            }
            console().tell("Wrote " + file);
        }
        return inputs.status();
    }
}
