package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.compare.Difference;
import dev.ridgeline.analysis.compare.RunComparison;
import dev.ridgeline.analysis.compare.Threshold;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "compare",
        description = "Set two runs side by side: medians and spread by step, role, phase and kernel type.")
final class CompareCommand extends Subcommand {
    @CommandLine.Parameters(index = "0", paramLabel = "A", description = "The earlier profile or run.")
    private String earlier = "";

    @CommandLine.Parameters(index = "1", paramLabel = "B", description = "The later one.")
    private String later = "";

    @CommandLine.Option(
            names = "--fail-above",
            paramLabel = "PERCENT",
            converter = Percentage.class,
            description = "Exit with 4 if B's steps or one of its roles take this much longer, such as 5%%.")
    private @Nullable Double failAbove;

    @CommandLine.Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @CommandLine.Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        Inputs before = chosen.resolve(ridgeline, workspace(), List.of(earlier), console());
        Inputs after = chosen.resolve(ridgeline, workspace(), List.of(later), console());
        Report<Difference> report = RunComparison.of(before.onlyOne(), after.onlyOne());
        Threshold threshold = failAbove == null ? null : new Threshold(failAbove, 0);
        output.write(
                FindingTables.comparison(
                                before.onlyOne().name(), after.onlyOne().name(), report, threshold)
                        .withWarningsFirst(after.warnings())
                        .withWarningsFirst(before.warnings()),
                console());
        if (threshold != null
                && report.rows().stream().noneMatch(row -> row.figure().isOverall() && row.changeNs() != null)) {
            throw new RidgelineException(
                    "The runs have no step or role in common, so --fail-above has nothing to judge. Record both in the same way.");
        }
        return threshold != null && report.rows().stream().anyMatch(row -> row.exceeds(threshold))
                ? ExitStatus.THRESHOLD_EXCEEDED
                : Math.max(before.status(), after.status());
    }
}
