package dev.ridgeline.ui.run;

import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.findings.RunFacts;
import java.util.List;

/** A run's findings, and the facts behind them. The rules have asked for every fact, so reading one takes no time. */
public record RunFindings(RunFacts facts, List<FindingTables.Row> findings) {
    static RunFindings of(RunFacts facts) {
        return new RunFindings(facts, FindingTables.Row.allOf(facts));
    }
}
