package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.tables.Marks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a capture, with the marks that fall into it. */
public final class StepMarks {
    /** The host op that marks a gradient as computed. */
    public record GradientOp(int lane, long startNs, long endNs, long bytes, DataType dataType) {}

    public final @Nullable String label;
    /** The marker's span; null for a step that only a table states, and for a capture's one unnamed step. */
    public final @Nullable TimeSpan marker;

    public final List<GradientOp> gradients = new ArrayList<>();
    public long firstBackwardNodeNs = Missing.VALUE;
    public long lastBackwardNodeNs = Missing.VALUE;
    /** The start of the first optimizer step after the last backward node. */
    public long optimizerNs = Long.MAX_VALUE;

    /** In graph mode, what the device stamped. */
    public @Nullable TimeSpan forwardAndBackward;

    /** False where the recording of kernels stopped before the step did. */
    public boolean kernelsAreWhole = true;

    /** Whether steps just before it were not recorded, so that the time before it is no idle time. */
    public boolean followsHole;

    public final List<GradientTransfer> reductions = new ArrayList<>();

    public final List<GradientMarker> gradientMarkers = new ArrayList<>();

    /** Null for a step that was recorded. */
    public @Nullable InferredStep inferred;

    /** Whether its marker starts where a role is called. Until then the rank waits for the RL driver. */
    public boolean startsRole;

    /** Until then a task without a host op is taken to belong here. */
    long windowEndNs = Long.MIN_VALUE;

    public StepMarks(@Nullable String label, @Nullable TimeSpan marker) {
        this.label = label;
        this.marker = marker;
    }

    /** Marks come in order of start. */
    public void add(MarkCursor mark) {
        long startNs = mark.get(Marks.START_NS);
        long endNs = startNs + mark.get(Marks.DURATION_NS);
        switch (mark.meaning()) {
            case BACKWARD_NODE -> {
                firstBackwardNodeNs = firstBackwardNodeNs == Missing.VALUE ? startNs : firstBackwardNodeNs;
                lastBackwardNodeNs = startNs;
                optimizerNs = Long.MAX_VALUE;
            }
            case OPTIMIZER -> optimizerNs = Math.min(optimizerNs, startNs);
            case GRADIENT ->
                gradients.add(new GradientOp(
                        mark.getInt(Marks.LANE),
                        startNs,
                        endNs,
                        mark.get(Marks.BYTES),
                        DataType.of(mark.getInt(Marks.DATA_TYPE))));
            case FORWARD_AND_BACKWARD -> forwardAndBackward = mark.span();
            case GRADIENT_REDUCE ->
                reductions.add(
                        GradientTransfer.stamped(mark.getInt(Marks.SLICE), mark.getInt(Marks.LABEL), startNs, endNs));
            default -> {}
        }
    }
}
