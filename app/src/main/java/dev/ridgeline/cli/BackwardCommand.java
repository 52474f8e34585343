package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.GradientModules;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.StepTables;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backward")
final class BackwardCommand extends AnalysisCommand {
    enum RowKind {
        STEP,
        BUCKET,
        GRADIENT
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.STEP;

    @Mixin
    private GraphOption graph = new GraphOption();

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        Map<String, GradientModules> modules = runs.stream()
                .collect(Collectors.toMap(RunAnalysis::name, GradientModules::new, (first, second) -> first));
        return switch (rowKind) {
            case STEP -> StepTables.backward(overAll(runs, RunAnalysis::backward));
            case BUCKET ->
                StepTables.buckets(
                        overAll(runs, RunAnalysis::buckets),
                        row -> requireNonNull(modules.get(row.run())).ofBucket(row));
            case GRADIENT ->
                StepTables.gradients(
                        overAll(runs, run -> run.ofGraph(graph.id).gradients()),
                        row -> requireNonNull(modules.get(row.run())).ofGradient(row));
        };
    }
}
