package dev.ridgeline.cli;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "steps",
        description = "Show where each step's device time went: computing, communication and free time.")
final class StepsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return ResultTables.steps(overAll(runs, RunAnalysis::steps));
    }
}
