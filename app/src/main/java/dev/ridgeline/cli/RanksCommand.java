package dev.ridgeline.cli;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.ranks.Link;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.export.RankTables;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.model.Rows;
import dev.ridgeline.result.Report;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine;

@CommandLine.Command(
        name = "ranks",
        description = "Show each rank's clock offset and the waiting that it causes, the worst straggler first.")
final class RanksCommand extends AnalysisCommand {
    enum Grain {
        RANK,
        STEP,
        COLLECTIVE,
        LINK
    }

    @CommandLine.Option(
            names = "--by",
            paramLabel = "ROW",
            description = "One row per rank (default), step, collective or link.")
    private Grain grain = Grain.RANK;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return switch (grain) {
            case RANK -> RankTables.ranks(waits(runs, RankWaits::ranks));
            case STEP -> RankTables.steps(waits(runs, RankWaits::steps));
            case COLLECTIVE -> RankTables.collectives(waits(runs, RankWaits::collectives));
            case LINK ->
                RankTables.links(
                        runs.stream().flatMap(run -> Link.allOf(run).stream()).toList());
        };
    }

    private <T> Report<T> waits(List<RunAnalysis> runs, Function<RankWaits, List<T>> rowsOf) {
        return overAll(runs, run -> {
            RankWaits waits = RankWaits.of(run, grain == Grain.COLLECTIVE);
            return new Rows<>(rowsOf.apply(waits), waits.warnings());
        });
    }
}
