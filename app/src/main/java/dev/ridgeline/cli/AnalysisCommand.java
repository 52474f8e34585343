package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that turns profiles or runs into one table. */
abstract class AnalysisCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    /** @param runs at least one */
    abstract ResultTable<?> analyse(List<RunAnalysis> runs);

    @Override
    final int run(CommandContext context) {
        ResolvedInputs inputs = chosen.resolve(context, arguments);

        output.write(analyse(inputs.runs()).withWarningsFirst(inputs.warnings()), console());
        return inputs.status();
    }

    static <T> Report<T> overAll(List<RunAnalysis> runs, Function<RunAnalysis, Report<T>> analysis) {
        List<Report<T>> reports = runs.stream().map(analysis).toList();
        return new RowReport<>(
                reports.stream().flatMap(report -> report.rows().stream()).toList(),
                reports.stream().flatMap(report -> report.warnings().stream()).toList());
    }

    final boolean isForPeople() {
        return output.isForPeople();
    }
}
