package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "findings")
final class FindingsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).findings();
    }
}
