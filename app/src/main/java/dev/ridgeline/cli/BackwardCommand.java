package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backward")
final class BackwardCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Backward rowKind = RunTables.Backward.STEP;

    @Mixin
    private GraphOption graph = new GraphOption();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).backward(rowKind, graph.id);
    }
}
