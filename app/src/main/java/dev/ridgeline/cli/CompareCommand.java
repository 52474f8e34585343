package dev.ridgeline.cli;

import dev.ridgeline.analysis.compare.Breakdown;
import dev.ridgeline.analysis.compare.FigureComparison;
import dev.ridgeline.analysis.compare.RunComparison;
import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.ComparisonTables;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare")
final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "A", descriptionKey = "compare.a")
    private String earlier = "";

    @Parameters(index = "1", paramLabel = "B", descriptionKey = "compare.b")
    private String later = "";

    @Option(names = "--fail-above", paramLabel = "PERCENT", converter = PercentageConverter.class)
    private @Nullable Double failAbove;

    @Option(names = "--by", paramLabel = "ROW")
    private Breakdown breakdown = Breakdown.ALL;

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        if (failAbove != null && !breakdown.hasSteps()) {
            throw wrongUsage("cli.threshold_needs_steps");
        }
        ResolvedInputs before = chosen.resolve(context, List.of(earlier));
        ResolvedInputs after = chosen.resolve(context, List.of(later));
        Report<FigureComparison> report = RunComparison.of(before.onlyOne(), after.onlyOne(), breakdown);
        SlowdownThreshold threshold = failAbove == null ? null : new SlowdownThreshold(failAbove, 0);
        ResultTable<FigureComparison> table =
                ComparisonTables.all(before.onlyOne().name(), after.onlyOne().name(), report, threshold);
        output.write(
                (output.isForPeople() ? ComparisonTables.times(table) : table)
                        .withWarningsFirst(after.warnings())
                        .withWarningsFirst(before.warnings()),
                console());
        if (threshold != null
                && report.rows().stream().noneMatch(row -> row.figure().isOverall() && row.difference() != null)) {
            throw new UserException("cli.nothing_to_judge");
        }
        return threshold != null && report.rows().stream().anyMatch(row -> row.exceeds(threshold))
                ? ExitStatus.THRESHOLD_EXCEEDED
                : Math.max(before.status(), after.status());
    }
}
