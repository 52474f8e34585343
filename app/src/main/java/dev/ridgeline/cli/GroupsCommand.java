package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "groups")
final class GroupsCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Groups rowKind = RunTables.Groups.GROUP;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).groups(rowKind);
    }
}
