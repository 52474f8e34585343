package dev.ridgeline.cli;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.KernelTables;
import dev.ridgeline.result.Report;
import java.util.ArrayList;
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
        if (rowKind == KernelRows.MODULE) {
            return KernelTables.modules(overAll(runs, run -> ModuleTimes.of(run, phases)));
        }
        List<ChipPeak> peaks = new ArrayList<>();
        Report<KernelTotal> report = overAll(runs, run -> {
            KernelTotals.Measured own = KernelTotals.measured(run, rowKind.grouping(), phases, peak.tflops);
            peaks.addAll(own.peaks());
            return own.report();
        });
        return KernelTables.totals(new KernelTotals.Measured(report, peaks));
    }
}
