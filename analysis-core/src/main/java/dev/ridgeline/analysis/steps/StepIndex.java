package dev.ridgeline.analysis.steps;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A capture's steps, and which of them a task belongs to. The device lags the host, so a task goes, whole, to the step
 * in which its host op started and not to the one in which it ran.
 */
public final class StepIndex {
    public static final int NONE = -1;

    /** Where the steps come from. */
    public enum Basis {
        HOST_MARKERS,
        DEVICE_ITERATIONS,
        TABLE,
        /** Rounds of gradient markers, or inferred iterations: stretches of the device's time. */
        DEVICE_SPANS,
        WHOLE_CAPTURE
    }

    public final List<StepMarks> steps = new ArrayList<>();
    public Basis basis;
    public final boolean hasGradientMarkers;
    public final boolean isEager;

    private final Int2IntOpenHashMap stepOfLabel = new Int2IntOpenHashMap();
    private long[] markerStarts = new long[0];
    /** Whether any task is linked to the framework op that issued it. */
    public final boolean hasIssuers;
    /** The latest window end among the steps up to each one, to skip those that cannot hold a time. */
    private long[] windowReach = new long[0];
    /** Until then the device worked off what was launched before the recording began. */
    private long backlogUntilNs = Long.MIN_VALUE;

    /**
     * @param tuning null unless a tuning run's summary came with the capture
     * @param wholeLabel the step that the capture's folder names
     */
    public StepIndex(
            ArrowTable<Marks> marks,
            TaskCursor task,
            StringTable strings,
            @Nullable GradientMarkerReader tuning,
            @Nullable String wholeLabel) {
        boolean issuers = false;
        boolean marked = false;
        IntLinkedOpenHashSet statedSteps = new IntLinkedOpenHashSet();
        for (task.rewind(); task.next(); ) {
            issuers |= task.issueNs() != Missing.VALUE;
            marked |= task.meaning() == SliceMeaning.GRADIENT_MARKER;
            statedSteps.add(task.getInt(Tasks.STATED_STEP));
        }
        statedSteps.remove(Missing.INDEX);
        hasIssuers = issuers;
        hasGradientMarkers = marked;
        isEager = has(marks, SliceMeaning.BACKWARD_NODE);
        // A compiled graph can be stepped from the host too, but only the device's stamps give its phases.
        boolean isGraph = has(marks, SliceMeaning.FORWARD_AND_BACKWARD) && !isEager;
        if (hasIssuers && !isGraph && addMarkers(marks, SliceMeaning.STEP, strings)) {
            basis = Basis.HOST_MARKERS;
        } else if (addMarkers(marks, SliceMeaning.ITERATION, strings)) {
            basis = Basis.DEVICE_ITERATIONS;
        } else if (!statedSteps.isEmpty()) {
            basis = Basis.TABLE;
            statedSteps.forEach(label -> add(label, new StepMarks(strings.get(label), null)));
        } else if (addMarkers(marks, SliceMeaning.STEP, strings)) {
            basis = Basis.HOST_MARKERS;
        } else if (tuning != null && marked && !isEager) {
            basis = Basis.DEVICE_SPANS;
            tuning.rounds(task).forEach(round -> steps.add(new StepMarks(String.valueOf(steps.size() + 1), round)));
        } else {
            basis = Basis.WHOLE_CAPTURE;
            steps.add(new StepMarks(wholeLabel, null));
        }
        index(marks, task);
    }

    /** Puts inferred steps in the place of the whole capture. */
    public void replaceSteps(List<StepMarks> inferred, boolean onHost, ArrowTable<Marks> marks, TaskCursor task) {
        steps.clear();
        steps.addAll(inferred);
        basis = onHost ? Basis.HOST_MARKERS : Basis.DEVICE_SPANS;
        index(marks, task);
    }

    private void index(ArrowTable<Marks> marks, TaskCursor task) {
        markerStarts = steps.stream()
                .mapToLong(step -> step.marker == null ? Long.MIN_VALUE : step.marker.startNs())
                .toArray();
        distribute(marks);
        if (basis == Basis.HOST_MARKERS) {
            openWindows(task);
        }
    }

    /** The label of the step that a span starts in. */
    public @Nullable String labelAt(@Nullable TimeSpan span) {
        int index = span == null && basis != Basis.WHOLE_CAPTURE ? NONE : stepAt(span == null ? 0 : span.startNs());
        return index == NONE ? null : steps.get(index).label;
    }

    public int stepOf(TaskCursor task) {
        return switch (basis) {
            case WHOLE_CAPTURE -> 0;
            case DEVICE_SPANS -> stepAt(task.startNs());
            case TABLE -> stepOfLabel.getOrDefault(task.getInt(Tasks.STATED_STEP), NONE);
            // A table's word counts only for the collectives that it lists; another's step numbers need not be these.
            case DEVICE_ITERATIONS ->
                task.isKernel() || task.get(Tasks.DETAILS) != Missing.VALUE
                        ? stepAt(task.startNs())
                        : stepOfLabel.getOrDefault(task.getInt(Tasks.STATED_STEP), stepAt(task.startNs()));
            case HOST_MARKERS ->
                task.isLinked()
                        ? stepAt(task.hostTimeNs())
                        : task.startNs() < backlogUntilNs ? NONE : stepWithWindowAt(task.startNs());
        };
    }

    private static boolean has(ArrowTable<Marks> marks, SliceMeaning meaning) {
        ArrowColumn meanings = marks.column(Marks.MEANING);
        return IntStream.range(0, marks.rows()).anyMatch(row -> meanings.getInt(row) == meaning.ordinal());
    }

    private boolean addMarkers(ArrowTable<Marks> marks, SliceMeaning marker, StringTable strings) {
        for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
            if (mark.meaning() == marker) {
                add(mark.getInt(Marks.LABEL), new StepMarks(strings.get(mark.getInt(Marks.LABEL)), mark.span()));
            }
        }
        return !steps.isEmpty();
    }

    private void add(int label, StepMarks step) {
        stepOfLabel.put(label, steps.size());
        step.followsHole = !steps.isEmpty() && skipsNumbers(steps.get(steps.size() - 1).label, step.label);
        steps.add(step);
    }

    private static boolean skipsNumbers(@Nullable String label, @Nullable String next) {
        long number = NumberUtils.toLong(label, -1);
        return number >= 0 && NumberUtils.toLong(next, -1) > number + 1;
    }

    private int stepAt(long timeNs) {
        if (basis == Basis.WHOLE_CAPTURE) {
            return 0;
        }
        int index = BinarySearch.firstAbove(markerStarts, markerStarts.length, timeNs) - 1;
        TimeSpan marker = index < 0 ? null : steps.get(index).marker;
        return marker != null && marker.contains(timeNs) ? index : NONE;
    }

    private void distribute(ArrowTable<Marks> marks) {
        for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
            int index = stepAt(mark.get(Marks.START_NS));
            if (index != NONE) {
                steps.get(index).add(mark);
            }
        }
    }

    /** A window runs from the step's marker to its last linked task, or to the marker's end if that is later. */
    private void openWindows(TaskCursor task) {
        long firstLinkedNs = Missing.VALUE;

        boolean hasBacklog = false;
        for (task.rewind(); task.next(); ) {
            int index = task.isLinked() ? stepAt(task.hostTimeNs()) : NONE;
            if (index != NONE) {
                steps.get(index).windowEndNs = Math.max(steps.get(index).windowEndNs, task.endNs());
                firstLinkedNs = firstLinkedNs == Missing.VALUE ? task.startNs() : firstLinkedNs;
            } else if (firstLinkedNs == Missing.VALUE) {
                hasBacklog |= task.isLinked()
                        ? task.endNs() > markerStarts[0]
                        : task.isUnder(SliceMeaning.BEFORE_RECORDING) || task.startNs() <= markerStarts[0];
            }
        }
        backlogUntilNs = hasBacklog ? firstLinkedNs : Long.MIN_VALUE;
        windowReach = new long[steps.size()];
        for (int index = 0; index < steps.size(); index++) {
            StepMarks step = steps.get(index);
            step.windowEndNs =
                    Math.max(step.windowEndNs, requireNonNull(step.marker).endNs());
            windowReach[index] = Math.max(step.windowEndNs, index == 0 ? Long.MIN_VALUE : windowReach[index - 1]);
        }
    }

    /** The earliest, since the host can be several steps ahead. */
    private int stepWithWindowAt(long timeNs) {
        int index = BinarySearch.firstAbove(windowReach, windowReach.length, timeNs);
        return index < steps.size() && markerStarts[index] <= timeNs ? index : NONE;
    }
}
