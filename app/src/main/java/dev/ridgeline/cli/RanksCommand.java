package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "ranks")
final class RanksCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Ranks rowKind = RunTables.Ranks.RANK;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).ranks(rowKind);
    }
}
