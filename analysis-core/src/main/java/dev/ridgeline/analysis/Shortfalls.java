package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RidgelineException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what a capture's figures leave out, and which profiler setting would supply it. */
public final class Shortfalls {
    static final String TUNING_FAULT = "tuning_fault";
    static final String SUMMARY_MISSING = "summary_missing";

    /** These matter to the backward figures only. */
    static final Set<String> ABOUT_BACKWARD = Set.of(
            "no_host_ops",
            "no_backward",
            "unlinked_kernels",
            "shapes_missing",
            "payload_missing",
            "bucket_order",
            "passes_not_split",
            TUNING_FAULT,
            SUMMARY_MISSING);

    static final Set<String> NO_PHASES = Set.of("no_host_ops", "no_backward", "passes_not_split");

    private static final Note NO_HOST_OPS = Note.of(
            "no_host_ops",
            "No host op is linked to the kernels, so there are no BP times. Record with ProfilerActivity.CPU, and keep trace_view.json or the database.");

    private Shortfalls() {}

    static List<Note> ofVendorTable() {
        return List.of(
                Note.of(
                        "vendor_table",
                        "There are no tasks, so the step table is the vendor's own. Copy trace_view.json, the database or kernel_details.csv too."),
                NO_HOST_OPS);
    }

    public static String howToRecordSizes(boolean eager) {
        return eager
                ? "Record with record_shapes=True."
                : "A compiled graph's profile does not hold the sizes; import a gradient tuning run (AOE_MODE=4) with its gradient_summary.csv.";
    }

    static List<Note> of(
            List<StepDetail> steps,
            StepIndex index,
            @Nullable TuningRecord tuning,
            long tasksOutsideSteps,
            long unlinkedKernels,
            boolean hasRoles) {
        List<Note> notes = new ArrayList<>(ofTuning(index, tuning));
        if (tasksOutsideSteps > 0) {
            notes.add(Note.of(
                    "tasks_outside_steps",
                    "%s outside every step or role: on the timeline, but in no step's figures.",
                    Units.count(tasksOutsideSteps, "task")));
        }
        if (steps.isEmpty()) {
            notes.add(Note.of(
                    "no_device_tasks",
                    "There are no kernels or collectives in any step, so there is no step table. "
                            + "Record with ProfilerActivity.NPU and profiler_level Level0 or higher."));
            return notes;
        }
        if (index.basis == StepIndex.Basis.WHOLE_CAPTURE && !hasRoles) {
            notes.add(
                    Note.of(
                            "no_step_markers",
                            "There are no step markers, so the whole capture counts as one step. Give the profiler a schedule and call prof.step()."));
        }
        if (steps.stream().allMatch(step -> step.summary().backward().equals(BackwardFigures.NONE))) {
            notes.add(
                    index.hasIssuers() || index.basis == StepIndex.Basis.DEVICE_ITERATIONS
                            ? Note.of(
                                    "no_backward",
                                    "No backward pass was recorded, so there are no BP times. Profile a training step.")
                            : NO_HOST_OPS);
        } else if (index.hasIssuers() && unlinkedKernels > 0) {
            notes.add(Note.of(
                    "unlinked_kernels",
                    "%s without a host op: counted as computing, but in no phase.",
                    Units.count(unlinkedKernels, "kernel")));
        }
        long withoutKernels =
                steps.stream().filter(step -> step.summary().times() == null).count();
        if (withoutKernels > 0) {
            notes.add(Note.of(
                    "kernels_incomplete",
                    "The kernels of %d of %s were not recorded whole, so those have only the device's stamps and no step table. Profile fewer steps.",
                    withoutKernels,
                    Units.count(steps.size(), "step")));
        }
        if (index.basis != StepIndex.Basis.DEVICE_ITERATIONS && tuning == null) {
            addGradientNotes(steps, notes);
        } else if (steps.stream()
                .anyMatch(step -> step.summary().times() != null
                        && step.summary().backward().fpBpNs() != null
                        && step.summary().backward().backwardSpanNs() == null)) {
            notes.add(
                    Note.of(
                            "passes_not_split",
                            "No kernel is named as one of the backward graph, so forward and backward are known only together."));
        }
        return notes;
    }

    private static List<Note> ofTuning(StepIndex index, @Nullable TuningRecord tuning) {
        if (tuning == null) {
            return index.hasGradientMarkers && !index.isEager
                    ? List.of(
                            Note.of(
                                    SUMMARY_MISSING,
                                    "Gradients are marked as in a tuning run, but their sizes are missing. Put its gradient_summary.csv beside the profile."))
                    : List.of();
        }
        try {
            tuning.graph(null, Set.of());
            return List.of();
        } catch (RidgelineException unusable) {
            return List.of(new Note(TUNING_FAULT, String.valueOf(unusable.getMessage())));
        }
    }

    private static void addGradientNotes(List<StepDetail> steps, List<Note> notes) {
        if (steps.stream().flatMap(step -> step.gradients().stream()).anyMatch(gradient -> gradient.bytes() == null)) {
            notes.add(Note.of("shapes_missing", "The gradients' sizes are unknown. Record with record_shapes=True."));
        }
        if (steps.stream().flatMap(step -> step.buckets().stream()).anyMatch(bucket -> bucket.bytes() == null)) {
            notes.add(Note.of(
                    "payload_missing",
                    "The collectives' payloads are unknown. Record with a current CANN at profiler_level Level1."));
        }
        if (steps.stream().anyMatch(Shortfalls::fillsOutOfOrder)) {
            notes.add(
                    Note.of(
                            "bucket_order",
                            "The gradients between two collectives do not add up to the payload, so which bucket holds "
                                    + "a gradient is a guess. Buckets may fill out of order, or be sent in another data type."));
        }
    }

    private static boolean fillsOutOfOrder(StepDetail step) {
        List<Long> payloads = step.summary().backward().bucketBytes();
        if (payloads == null || step.summary().backward().gradientBytes() == null) {
            return false;
        }
        long[] sums = new long[payloads.size()];
        for (Gradient gradient : step.gradients()) {
            if (gradient.bucket() != null) {
                sums[gradient.bucket()] += requireNonNull(gradient.bytes());
            }
        }
        return !LongArrayList.wrap(sums).equals(payloads);
    }
}
