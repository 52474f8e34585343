package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.findings.RunFacts;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "findings")
final class FindingsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        List<RunFacts> facts = runs.stream().map(run -> new RunFacts(run)).toList();
        return FindingTables.findings(facts)
                .withWarningsFirst(
                        facts.stream().flatMap(each -> each.warnings().stream()).toList());
    }
}
