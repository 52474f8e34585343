package dev.ridgeline.analysis.run;

import dev.ridgeline.analysis.backward.GradientTuningTrace;
import dev.ridgeline.analysis.backward.TunedGraph;
import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one graph from each capture of a gradient tuning run.
 *
 * @param graph null for the one that ran first
 * @param steps all if empty
 */
record TunedGraphRows(RunAnalysis run, @Nullable String graph, Set<String> steps, StepResultsMemo results) {
    private static final StepId WHOLE = new StepId(0, null, null);

    Report<StepRow<TunedGraph>> collect() {
        Report<StepRow<TunedGraph>> tuned = run.collect(
                (member, capture) -> {
                    try {
                        return of(member, capture);
                    } catch (RidgelineException unusable) {
                        throw new UserException(
                                "common.about", Message.of("common.pair", run.name(), member.title()), unusable);
                    }
                },
                false);
        if (graph != null && tuned.rows().isEmpty()) {
            throw new UserException("analysis.not_tuning", run.name(), graph);
        }
        return tuned.rows().isEmpty() ? new RowReport<>(List.of(), List.of()) : tuned;
    }

    private RunAnalysis.CaptureRows<TunedGraph> of(StoredRun.Member member, StoredCapture capture) {
        GradientTuningTrace tuning = capture.gradientSummary().isEmpty()
                ? null
                : CaptureAnalysis.of(capture, AnalysisOptions.PLAIN).tuning();
        if (tuning != null) {
            TunedGraph found = tuning.graph(graph, steps);
            return new RunAnalysis.CaptureRows<>(
                    List.of(new CaptureStep<>(run.name(), member, WHOLE, found)), found.notes());
        }
        CachedStepResults saved = results.of(member);
        for (Note note : saved.notes()) {
            // Fused collectives still allow some advice.
            if (note.kind() == WarningCode.SUMMARY_MISSING
                    && saved.steps().stream().allMatch(step -> step.backward().tailNs() == null)) {
                throw new UserException("common.about", note.code(), note);
            }
        }
        return new RunAnalysis.CaptureRows<>(List.of(), List.of());
    }
}
