package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "path")
final class PathCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.CriticalPaths rowKind = RunTables.CriticalPaths.CATEGORY;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).path(rowKind, isForPeople() ? MOST_FOR_PEOPLE : Integer.MAX_VALUE);
    }
}
