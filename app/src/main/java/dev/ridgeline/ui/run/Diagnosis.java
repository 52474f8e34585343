package dev.ridgeline.ui.run;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.findings.Facts;
import java.util.List;

/** A run's findings, and the facts behind them. */
public record Diagnosis(Facts facts, List<FindingTables.Row> findings) {
    static Diagnosis of(RunAnalysis run, Advice advice) {
        Facts facts = new Facts(run, advice);
        return new Diagnosis(facts, FindingTables.Row.allOf(facts));
    }
}
