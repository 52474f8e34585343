package dev.ridgeline.cli;

import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.StepTables;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "steps")
final class StepsCommand extends AnalysisCommand {
    enum RowKind {
        STEP,
        PHASE
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.STEP;

    @Mixin
    private PeakOption peak = new PeakOption();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return rowKind == RowKind.STEP
                ? StepTables.steps(overAll(runs, PipelineWaits::stepsOf), new StepWork(runs, peak.tflops))
                : StepTables.phases(overAll(runs, run -> run.inferringSteps().steps()));
    }
}
