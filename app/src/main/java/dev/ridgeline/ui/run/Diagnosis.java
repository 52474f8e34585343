package dev.ridgeline.ui.run;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.findings.Facts;
import dev.ridgeline.export.FindingTables;
import java.util.List;
import dev.ridgeline.analysis.RunAnalysis;
/** A run's findings, and the facts behind them. */
public record Diagnosis(Facts facts, List<FindingTables.Row> findings) {
    static Diagnosis of(RunAnalysis run, Advice advice) {
        Facts facts = new Facts(run, advice);
        return new Diagnosis(facts, FindingTables.Row.allOf(facts));
    }
}
