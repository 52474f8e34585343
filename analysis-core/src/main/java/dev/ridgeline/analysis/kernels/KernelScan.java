package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Walks the kernels of a run's chosen ranks, steps, roles and phases. Collectives are no kernels, as in the vendor's statistics. */
record KernelScan(RunAnalysis run, Set<PhaseSpan.Phase> phases) {
    interface Visitor {
        /** Is shown the others too. */
        void visit(TaskCursor kernel, StringTable strings, @Nullable TaskTimeTotals step, boolean isChosen);
    }

    /** Returns the warnings, with the notes that reading each capture gives. */
    List<Warning> forEachCapture(BiFunction<StoredRun.Member, StoredCapture, List<Note>> read) {
        return run.collect(
                        (member, capture) -> new RunAnalysis.CaptureRows<>(List.of(), read.apply(member, capture)),
                        false)
                .warnings();
    }

    /** Returns what to say about the capture. */
    List<Note> forEachKernel(StoredRun.Member member, StoredCapture capture, Visitor visitor) {
        return CaptureAnalysis.of(capture, run.optionsFor(member), (task, strings, step) -> {
                    if (task.isKernel()) {
                        visitor.visit(task, strings, step, isChosen(member, task, step));
                    }
                })
                .notes()
                .stream()
                .filter(note -> note.kind() == WarningCode.VENDOR_TABLE
                        || (!phases.isEmpty() && MissingDataWarnings.NO_PHASES.contains(note.kind())))
                .toList();
    }

    private boolean isChosen(StoredRun.Member member, TaskCursor task, @Nullable TaskTimeTotals step) {
        if (step == null) {
            return phases.isEmpty() && !run.choosesSteps();
        }
        PhaseSpan.Phase phase = phases.isEmpty() ? null : step.phases.phaseOf(task);
        return run.includesStep(member, step.step.label)
                && (phases.isEmpty() || (phase != null && phases.contains(phase)));
    }
}
