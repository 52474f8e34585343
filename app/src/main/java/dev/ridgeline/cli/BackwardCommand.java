package dev.ridgeline.cli;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "backward",
        description = "Show forward, BP and optimizer times, and how much gradient communication was hidden.")
final class BackwardCommand extends AnalysisCommand {
    enum Grain {
        STEP,
        BUCKET,
        GRADIENT
    }

    @Option(names = "--by", paramLabel = "ROW", description = "One row per step (default), bucket or gradient.")
    private Grain grain = Grain.STEP;

    @CommandLine.Mixin
    private GraphOption graph = new GraphOption();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return switch (grain) {
            case STEP -> ResultTables.backward(overAll(runs, RunAnalysis::backward));
            case BUCKET -> ResultTables.buckets(overAll(runs, RunAnalysis::buckets));
            case GRADIENT ->
                ResultTables.gradients(
                        overAll(runs, run -> run.ofGraph(graph.id).gradients()));
        };
    }
}
