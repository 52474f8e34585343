package dev.ridgeline.cli;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RoleTables;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "roles")
final class RolesCommand extends AnalysisCommand {
    enum RowKind {
        SPAN,
        ROLE,
        BATCH
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.SPAN;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        Report<StepRow<RoleSpan>> spans = overAll(runs, run -> run.roles(rowKind != RowKind.BATCH));
        return switch (rowKind) {
            case SPAN -> RoleTables.spans(spans);
            case ROLE -> RoleTables.totals(spans);
            case BATCH -> RoleTables.microBatches(spans);
        };
    }
}
