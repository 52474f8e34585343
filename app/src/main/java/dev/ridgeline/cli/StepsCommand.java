package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "steps")
final class StepsCommand extends AnalysisCommand {

    @Option(names = "--by", paramLabel = "ROW")
    private RunTables.Steps rowKind = RunTables.Steps.STEP;

    @Mixin
    private PeakOption peak = new PeakOption();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return new RunTables(runs).steps(rowKind, peak.tflops);
    }
}
