package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "idle")
final class IdleCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Idle rowKind = RunTables.Idle.STRETCH;

    @Option(names = "--top", paramLabel = "N")
    private @Nullable Integer top;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        if (top != null && (top < 1 || top > RunTables.MOST_STRETCHES)) {
            throw wrongUsage("cli.bad_top", RunTables.MOST_STRETCHES, top);
        }
        ResultTable<?> table = new RunTables(runs)
                .idle(rowKind, top == null && isForPeople() ? Integer.valueOf(MOST_FOR_PEOPLE) : top);
        return top == null || rowKind == RunTables.Idle.STRETCH ? table : table.limitedTo(top);
    }
}
