package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.PathSlice;
import dev.ridgeline.whatif.WhatIf;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "path")
final class PathCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;

    enum RowKind {
        CATEGORY,
        SLICE,
        SLACK
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.CATEGORY;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return switch (rowKind) {
            case CATEGORY ->
                WhatIfTables.parts(rowsOf(
                        runs,
                        model -> CriticalPath.allOf(model).stream()
                                .flatMap(path -> path.parts().stream())
                                .toList()));
            case SLICE ->
                WhatIfTables.slices(rowsOf(runs, model -> PathSlice.onPaths(model, CriticalPath.allOf(model))));
            case SLACK ->
                WhatIfTables.slices(rowsOf(
                        runs,
                        model -> PathSlice.withSlack(model, isForPeople() ? MOST_FOR_PEOPLE : Integer.MAX_VALUE)));
        };
    }

    private static <T> Report<T> rowsOf(List<RunAnalysis> runs, Function<WhatIf, List<T>> rowsOf) {
        return overAll(runs, run -> {
            WhatIf model = WhatIf.of(run);
            return new RowReport<>(rowsOf.apply(model), Lists.concat(model.warnings(), model.caveats()));
        });
    }
}
