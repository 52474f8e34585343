package dev.ridgeline.analysis.capture;

import static dev.ridgeline.text.Message.count;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.Gradient;
import dev.ridgeline.analysis.backward.GradientTuningTrace;
import dev.ridgeline.analysis.steps.StepIndex;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what a capture's figures leave out, and which profiler setting would supply it. */
public final class MissingDataWarnings {

    /** These matter to the backward figures only. */
    public static final Set<WarningCode> ABOUT_BACKWARD = Set.of(
            WarningCode.NO_HOST_OPS,
            WarningCode.NO_BACKWARD,
            WarningCode.UNLINKED_KERNELS,
            WarningCode.SHAPES_MISSING,
            WarningCode.PAYLOAD_MISSING,
            WarningCode.BUCKET_ORDER,
            WarningCode.GRADIENTS_UNSURE,
            WarningCode.PASSES_NOT_SPLIT,
            WarningCode.TUNING_FAULT,
            WarningCode.SUMMARY_MISSING);

    public static final Set<WarningCode> NO_PHASES =
            Set.of(WarningCode.NO_HOST_OPS, WarningCode.NO_BACKWARD, WarningCode.PASSES_NOT_SPLIT);

    private static final Note NO_HOST_OPS = Note.of(WarningCode.NO_HOST_OPS, "analysis.no_host_ops");

    private MissingDataWarnings() {}

    static List<Note> ofVendorTable() {
        return List.of(Note.of(WarningCode.VENDOR_TABLE, "analysis.vendor_table"), NO_HOST_OPS);
    }

    /** A role may well run without any, but not a whole job of several ranks. */
    static List<Note> ofCommunication(Manifest manifest, boolean sawCollective) {
        int ranks = requireNonNullElse(manifest.worldSize(), 1);
        return sawCollective
                        || ranks < 2
                        || manifest.source().role() != null
                        || manifest.partial()
                        || requireNonNullElse(manifest.counts().kernels(), 0L) == 0
                ? List.of()
                : List.of(Note.of(
                        WarningCode.NO_COMMUNICATION, "analysis.no_communication", Message.count(ranks, "rank")));
    }

    public static Message howToRecordSizes(boolean eager) {
        return Message.of(eager ? "analysis.record_shapes" : "analysis.record_tuning");
    }

    static List<Note> of(
            List<StepDetail> steps,
            StepIndex index,
            @Nullable GradientTuningTrace tuning,
            long tasksOutsideSteps,
            long unlinkedKernels,
            List<Note> aboutMarkers) {
        List<Note> notes = new ArrayList<>(ofTuning(index, tuning));
        if (tasksOutsideSteps > 0) {
            notes.add(Note.of(
                    WarningCode.TASKS_OUTSIDE_STEPS, "analysis.tasks_outside", count(tasksOutsideSteps, "task")));
        }
        if (steps.isEmpty()) {
            notes.add(Note.of(WarningCode.NO_DEVICE_TASKS, "analysis.no_tasks"));
            return notes;
        }
        notes.addAll(aboutMarkers);
        if (steps.stream().allMatch(step -> step.summary().backward().equals(BackwardFigures.NONE))) {
            notes.add(
                    index.hasIssuers || index.basis == StepIndex.Basis.DEVICE_ITERATIONS
                            ? Note.of(WarningCode.NO_BACKWARD, "analysis.no_backward")
                            : NO_HOST_OPS);
        } else if (index.hasIssuers && unlinkedKernels > 0) {
            notes.add(Note.of(
                    WarningCode.UNLINKED_KERNELS, "analysis.unlinked_kernels", count(unlinkedKernels, "kernel")));
        }
        long withoutKernels =
                steps.stream().filter(step -> step.summary().times() == null).count();
        if (withoutKernels > 0) {
            notes.add(Note.of(
                    WarningCode.KERNELS_INCOMPLETE,
                    "analysis.kernels_incomplete",
                    withoutKernels,
                    count(steps.size(), "step")));
        }
        if (index.basis != StepIndex.Basis.DEVICE_ITERATIONS && tuning == null) {
            addGradientNotes(steps, notes);
        } else if (steps.stream()
                .anyMatch(step -> step.summary().times() != null
                        && step.summary().backward().fpBpNs() != null
                        && step.summary().backward().backwardSpanNs() == null)) {
            notes.add(Note.of(WarningCode.PASSES_NOT_SPLIT, "analysis.passes_not_split"));
        }
        return notes;
    }

    private static List<Note> ofTuning(StepIndex index, @Nullable GradientTuningTrace tuning) {
        if (tuning == null) {
            return index.hasGradientMarkers && !index.isEager
                    ? List.of(Note.of(WarningCode.SUMMARY_MISSING, "analysis.summary_missing"))
                    : List.of();
        }
        try {
            tuning.graph(null, Set.of());
            return List.of();
        } catch (RidgelineException unusable) {
            return List.of(new Note(WarningCode.TUNING_FAULT, Message.reason(unusable)));
        }
    }

    private static void addGradientNotes(List<StepDetail> steps, List<Note> notes) {
        if (steps.stream().flatMap(step -> step.gradients().stream()).anyMatch(gradient -> gradient.bytes() == null)) {
            notes.add(Note.of(WarningCode.SHAPES_MISSING, "analysis.shapes_missing"));
        }
        if (steps.stream().flatMap(step -> step.buckets().stream()).anyMatch(bucket -> bucket.bytes() == null)) {
            notes.add(Note.of(WarningCode.PAYLOAD_MISSING, "analysis.payload_missing"));
        }
        if (steps.stream().anyMatch(step -> step.origin() == BucketOrigin.UNSURE)) {
            notes.add(Note.of(WarningCode.GRADIENTS_UNSURE, "analysis.gradients_unsure"));
        }
        if (steps.stream().anyMatch(MissingDataWarnings::fillsOutOfOrder)) {
            notes.add(Note.of(WarningCode.BUCKET_ORDER, "analysis.bucket_order"));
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
