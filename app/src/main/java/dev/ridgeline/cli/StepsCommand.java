package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.StepTables;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "steps")
final class StepsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return StepTables.steps(overAll(runs, RunAnalysis::steps));
    }
}
