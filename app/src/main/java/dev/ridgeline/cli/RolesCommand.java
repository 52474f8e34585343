package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "roles")
final class RolesCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Roles rowKind = RunTables.Roles.SPAN;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).roles(rowKind);
    }
}
