package dev.ridgeline.cli;

import dev.ridgeline.analysis.groups.CollectiveArrivals;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.GroupTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "groups")
final class GroupsCommand extends AnalysisCommand {
    enum RowKind {
        GROUP,
        OPERATION,
        SIZE,
        COLLECTIVE,
        RANK,
        STAGE
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.GROUP;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        Supplier<List<GroupAnalysis>> groups = () -> runs.stream()
                .map(run -> GroupAnalysis.of(new JobCollectives(run)))
                .toList();
        return switch (rowKind) {
            case GROUP -> GroupTables.groups(groups.get());
            case OPERATION -> GroupTables.operations(groups.get());
            case SIZE -> GroupTables.sizes(groups.get());
            case RANK -> GroupTables.ranks(groups.get());
            case COLLECTIVE -> GroupTables.collectives(overAll(runs, GroupsCommand::collectives));
            case STAGE -> GroupTables.stages(overAll(runs, run -> PipelineAnalysis.of(new JobCollectives(run))));
        };
    }

    private static Report<CollectiveArrivals> collectives(RunAnalysis run) {
        JobCollectives job = new JobCollectives(run);
        GroupAnalysis groups = GroupAnalysis.of(job);
        return new RowReport<>(CollectiveArrivals.allOf(job, groups.groups()), groups.warnings());
    }
}
