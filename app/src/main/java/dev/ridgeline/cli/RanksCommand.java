package dev.ridgeline.cli;

import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RankTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "ranks")
final class RanksCommand extends AnalysisCommand {
    enum RowKind {
        RANK,
        STEP,
        COLLECTIVE,
        LINK
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.RANK;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        return switch (rowKind) {
            case RANK -> RankTables.ranks(waits(runs, RankWaits::ranks));
            case STEP -> RankTables.steps(waits(runs, RankWaits::steps));
            case COLLECTIVE -> RankTables.collectives(waits(runs, RankWaits::collectives));
            case LINK ->
                RankTables.links(
                        runs.stream()
                                .flatMap(run -> LinkBandwidth.allOf(new JobCollectives(run)).stream())
                                .toList(),
                        runs.get(0).run);
        };
    }

    private <T> Report<T> waits(List<RunAnalysis> runs, Function<RankWaits, List<T>> rowsOf) {
        return overAll(runs, run -> {
            RankWaits waits = RankWaits.of(run, rowKind == RowKind.COLLECTIVE);
            return new RowReport<>(rowsOf.apply(waits), waits.warnings());
        });
    }
}
