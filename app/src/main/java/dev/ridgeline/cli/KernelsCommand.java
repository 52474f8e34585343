package dev.ridgeline.cli;

import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.Pass;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.RoleTables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

@CommandLine.Command(
        name = "kernels",
        description = "Add up the kernels of the chosen ranks by operator type, name or shape.")
final class KernelsCommand extends AnalysisCommand {
    @CommandLine.Option(names = "--by", paramLabel = "ROW", description = "One row per type (default), name or shape.")
    private KernelTotals.Grouping grouping = KernelTotals.Grouping.TYPE;

    @CommandLine.Option(
            names = "--phase",
            split = ",",
            paramLabel = "PHASE",
            description = "Only these phases: forward, backward, optimizer.")
    private Set<Pass.Phase> phases = new HashSet<>();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return RoleTables.kernels(overAll(runs, run -> KernelTotals.of(run, grouping, phases)));
    }
}
