package dev.ridgeline.cli;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "kernels")
final class KernelsCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private KernelRows rowKind = KernelRows.TYPE;

    @Mixin
    private PeakOption peak = new PeakOption();

    @Option(names = "--phase", split = ",", paramLabel = "PHASE")
    private Set<PhaseSpan.Phase> phases = new HashSet<>();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).kernels(rowKind, phases, peak.tflops);
    }
}
