package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "memory")
final class MemoryCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Memory rowKind = RunTables.Memory.CAPTURE;

    @Option(names = "--at", paramLabel = "TIME", converter = TimeConverter.class)
    private @Nullable Long atNs;

    @Option(names = "--top", paramLabel = "N")
    private @Nullable Integer top;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        if (top != null && (top < 1 || top > RunTables.MOST_BLOCKS)) {
            throw wrongUsage("cli.bad_top", RunTables.MOST_BLOCKS, top);
        } else if (atNs != null && rowKind.compareTo(RunTables.Memory.STEP) >= 0) {
            throw wrongUsage("cli.at_with_by");
        }
        return new RunTables(runs)
                .memory(
                        rowKind,
                        atNs,
                        top != null ? top : isForPeople() ? MOST_FOR_PEOPLE : RunTables.MOST_BLOCKS,
                        isForPeople());
    }
}
