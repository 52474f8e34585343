package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import java.util.ArrayList;
import java.util.List;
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

    final boolean isForPeople() {
        return output.isForPeople();
    }
}
