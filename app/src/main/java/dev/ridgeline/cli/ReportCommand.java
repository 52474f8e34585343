package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.export.report.RunReport;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(name = "report")
final class ReportCommand extends Subcommand {
    enum Format {
        HTML,
        MARKDOWN
    }

    @CommandLine.Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @CommandLine.Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            descriptionKey = "report.output")
    private @Nullable Path file;

    @CommandLine.Option(names = "--format", paramLabel = "FORMAT", descriptionKey = "report.format")
    private @Nullable Format format;

    @CommandLine.Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Override
    int run(Ridgeline ridgeline) {
        if (format == null && file != null && !String.valueOf(file).matches("(?i).*\\.(html?|md)")) {
            throw wrongUsage("cli.report_extension", file);
        }
        ResolvedInputs inputs = chosen.resolve(ridgeline, workspace(), arguments, console());
        inputs.warnings().forEach(console()::warn);
        RunFacts facts = new RunFacts(inputs.onlyOne());
        boolean asMarkdown = format != null
                ? format == Format.MARKDOWN
                : file == null || TableFormat.ofFile(file) == TableFormat.MARKDOWN;
        String page = asMarkdown
                ? RunReport.markdown(facts, console().language())
                : RunReport.html(facts, console().language());
        if (file == null) {
            console().out().print(page);
            console().out().flush();
        } else {
            try {
                Files.writeString(file, page);
            } catch (IOException failure) {
                throw OutputErrors.cannotWrite(file, failure);
            }
            console().tell(Message.of("cli.wrote_file", file));
        }
        return inputs.status();
    }
}
