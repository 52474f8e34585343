package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.Selection;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import java.util.List;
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

    @Override
    ResultTable<?> analyse(Ridgeline ridgeline, List<Selection> selections) {
        return switch (grain) {
            case STEP -> ResultTables.backward(overAll(selections, ridgeline::backward));
            case BUCKET -> ResultTables.buckets(overAll(selections, ridgeline::buckets));
            case GRADIENT -> ResultTables.gradients(overAll(selections, ridgeline::gradients));
        };
    }
}
