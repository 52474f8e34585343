package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.iterations.StepInference;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.StepIndex;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a capture without step markers can be cut into steps: as a whole, or in each of its rollouts. */
final class UnmarkedSteps {
    private final StepIndex index;
    private final Manifest manifest;
    private final boolean spansAreSteps;
    private final List<RoleSpanBuilder> rollouts;
    private boolean wasAsked;

    UnmarkedSteps(Manifest manifest, StepIndex index, RoleSpanIndex spans, boolean spansAreSteps) {
        this.manifest = manifest;
        this.index = index;
        this.spansAreSteps = spansAreSteps;
        rollouts = spans.spans.stream()
                .filter(span -> span.isStep && span.role.equals(RoleMap.ROLLOUT) && span.totals.step.marker != null)
                .toList();
    }

    /** Changes the index, and the rollouts that it has cut stop being steps. */
    void infer(ArrowTable<Marks> marks, TaskCursor task) {
        wasAsked = true;
        TimeSpan extent = manifest.extent();
        if (!lacksMarkers() || extent == null) {
            return;
        }
        StepInference inference = new StepInference(manifest.source().step());
        TimeSpan whole = new TimeSpan(extent.startNs(), extent.endNs() + 1);
        if (spansAreSteps) {
            Set<TimeSpan> cut = inference.addIterations(
                    task, rollouts.stream().map(RoleSpanBuilder::host).toList(), true);
            rollouts.forEach(span -> span.isStep = !cut.contains(span.host()));
            Set<Long> callsNs = cut.stream().map(TimeSpan::startNs).collect(Collectors.toSet());
            inference.steps.forEach(step -> step.startsRole =
                    callsNs.contains(requireNonNull(step.marker).startNs()));
        } else {
            if (index.hasIssuers) {
                inference.addTrainingSteps(marks, whole);
            }
            if (inference.steps.isEmpty()) {
                inference.addIterations(task, List.of(whole), isRollout());
            }
        }
        if (inference.steps.size() > 1) {
            index.replaceSteps(inference.steps, inference.onHost, marks, task);
        }
    }

    boolean areInferred() {
        return index.steps.get(0).inferred != null;
    }

    List<Note> notes() {
        if (areInferred()) {
            return List.of(Note.of(WarningCode.STEPS_INFERRED, "analysis.steps_inferred"));
        } else if (!lacksMarkers()) {
            return List.of();
        }
        Message fact = spansAreSteps || isRollout()
                ? Message.of("analysis.rollout_is_one_step")
                : Message.of("analysis.no_step_markers");
        return List.of(new Note(
                WarningCode.NO_STEP_MARKERS,
                Message.sentences(
                        fact,
                        wasAsked ? Message.of("analysis.nothing_repeats") : Message.of("analysis.try_inferring"))));
    }

    /** A call of any other role is a step as it is. */
    private boolean lacksMarkers() {
        return index.basis == StepIndex.Basis.WHOLE_CAPTURE
                && (spansAreSteps ? !rollouts.isEmpty() : manifest.source().role() == null || isRollout());
    }

    private boolean isRollout() {
        return RoleMap.ROLLOUT.equals(manifest.source().role());
    }
}
