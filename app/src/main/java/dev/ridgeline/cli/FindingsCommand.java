package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "findings")
final class FindingsCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        List<RunFacts> facts = runs.stream().map(run -> new RunFacts(run)).toList();
        return FindingTables.findings(facts.stream()
                        .flatMap(each -> FindingTables.Row.allOf(each).stream())
                        .toList())
                .withWarningsFirst(facts.stream()
                        .flatMap(each -> Note.select(each.steps().warnings(), WarningCode.NOTHING_SELECTED).stream())
                        .toList());
    }
}
