package dev.ridgeline.cli;

import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.IdleTables;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "idle")
final class IdleCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;
    private static final int MOST_FOR_PROGRAMS = 1_000_000;

    enum RowKind {
        STRETCH,
        CAUSE,
        NAME
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.STRETCH;

    @Option(names = "--top", paramLabel = "N")
    private @Nullable Integer top;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        if (top != null && (top < 1 || top > MOST_FOR_PROGRAMS)) {
            throw wrongUsage("cli.bad_top", MOST_FOR_PROGRAMS, top);
        }
        if (rowKind != RowKind.STRETCH) {
            ResultTable<IdleTotal> totals = IdleTables.totals(runs.stream()
                    .map(run -> rowKind == RowKind.NAME ? IdleAnalysis.byName(run) : IdleAnalysis.of(run, 0))
                    .toList());
            return top == null ? totals : totals.limitedTo(top);
        }
        int kept = top != null ? top : isForPeople() ? MOST_FOR_PEOPLE : MOST_FOR_PROGRAMS;
        List<IdleAnalysis> idle =
                runs.stream().map(run -> IdleAnalysis.of(run, kept)).toList();
        return IdleTables.stretches(idle)
                .withWarningsFirst(
                        top == null
                                        && idle.stream().anyMatch(run -> run.stretches() > MOST_FOR_PROGRAMS)
                                        && !isForPeople()
                                ? List.of(Note.of(WarningCode.ROWS_LEFT_OUT, "cli.idle_left_out", MOST_FOR_PROGRAMS))
                                : List.of());
    }
}
