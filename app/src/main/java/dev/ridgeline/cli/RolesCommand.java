package dev.ridgeline.cli;

import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.RoleTables;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
        name = "roles",
        description = "Show each RL role's spans and any other mstx range, with the device work inside them.")
final class RolesCommand extends AnalysisCommand {
    enum Grain {
        SPAN,
        ROLE,
        BATCH
    }

    @CommandLine.Option(
            names = "--by",
            paramLabel = "ROW",
            description = "One row per span (default), role, or micro-batch (batch).")
    private Grain grain = Grain.SPAN;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        Report<StepRow<RoleSpan>> spans = overAll(runs, run -> run.roles(grain != Grain.BATCH));
        return switch (grain) {
            case SPAN -> RoleTables.spans(spans);
            case ROLE -> RoleTables.totals(spans);
            case BATCH -> RoleTables.microBatches(spans);
        };
    }
}
