package dev.ridgeline.cli;

import dev.ridgeline.advice.Advisor;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.findings.Facts;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
        name = "findings",
        description = "Say what costs the run most time, with evidence and a remedy for each.")
final class FindingsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        List<Facts> facts = runs.stream()
                .map(run -> new Facts(run, Advisor.adviseIfPossible(run)))
                .toList();
        return FindingTables.findings(facts.stream()
                        .flatMap(each -> FindingTables.Row.allOf(each).stream())
                        .toList())
                .withWarningsFirst(facts.stream()
                        .flatMap(each -> each.steps.warnings().stream())
                        .filter(warning -> warning.code().equals("nothing_selected"))
                        .toList());
    }
}
