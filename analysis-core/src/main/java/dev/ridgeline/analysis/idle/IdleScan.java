package dev.ridgeline.analysis.idle;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.capture.TaskVisitor;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds one capture's idle stretches among its tasks, and the cause of each among its marks. Both are read once, in order. */
final class IdleScan implements TaskVisitor {
    /** A task that was sent starts within this time on a free device. */
    private static final long START_UP_NS = 100_000;

    private static final Map<SliceMeaning, IdleCause> CAUSES = Map.of(
            SliceMeaning.GARBAGE_COLLECTION,
            IdleCause.GARBAGE_COLLECTION,
            SliceMeaning.COMPILATION,
            IdleCause.COMPILATION,
            SliceMeaning.DATA_LOADER,
            IdleCause.DATA_LOADER,
            SliceMeaning.ALLOCATOR_CALL,
            IdleCause.ALLOCATOR,
            SliceMeaning.SYNC,
            IdleCause.SYNC,
            SliceMeaning.EVENT_WAIT,
            IdleCause.EVENT_WAIT);

    /** A collection can run inside the loader, so the narrower cause comes first. */
    private static final List<IdleCause> HOST_WORK =
            List.of(IdleCause.GARBAGE_COLLECTION, IdleCause.COMPILATION, IdleCause.ALLOCATOR, IdleCause.DATA_LOADER);

    private record Event(IdleCause cause, TimeSpan span, int slice) {}

    private final RunAnalysis run;
    private final StoredRun.Member member;
    private final MarkCursor mark;
    private final Consumer<IdleStretch> found;
    private final boolean kernelsAreWhole;
    private final List<Event> open = new ArrayList<>();
    private final Set<TaskTimeTotals> begun = new HashSet<>();
    private boolean hasMark;
    private long busyUntilNs = Missing.VALUE;
    private @Nullable TaskTimeTotals previous;

    IdleScan(
            RunAnalysis run, StoredRun.Member member, Manifest manifest, MarkCursor mark, Consumer<IdleStretch> found) {
        this.run = run;
        this.member = member;
        this.mark = mark;
        this.found = found;
        kernelsAreWhole = manifest.kernels() == Manifest.Kernels.WHOLE;
        hasMark = mark.next();
    }

    @Override
    public void visit(TaskCursor task, StringTable strings, @Nullable TaskTimeTotals step) {
        boolean begins = step != null && begun.add(step);
        TaskTimeTotals owner = begins ? previous : step;
        if (busyUntilNs != Missing.VALUE && task.startNs() > busyUntilNs && isListed(owner, step, begins)) {
            TimeSpan span = new TimeSpan(busyUntilNs, task.startNs());
            StepMarks next = begins ? requireNonNull(step).step : null;
            boolean awaitsCall = next != null
                    && next.startsRole
                    && 2 * (requireNonNull(next.marker).startNs() - span.startNs()) > span.durationNs();
            Event cause =
                    awaitsCall ? new Event(IdleCause.BETWEEN_ROLES, span, Missing.INDEX) : causeOf(span, task.sentNs());
            found.accept(new IdleStretch(
                    member,
                    owner == null ? null : owner.step.label,
                    span,
                    begins,
                    cause.cause,
                    cause.slice,
                    task.getInt(Tasks.ISSUE_LANE)));
        }
        busyUntilNs = Math.max(busyUntilNs, task.endNs());
        previous = step;
    }

    /** Where steps or kernels were not recorded, the device may well have worked. */
    private boolean isListed(@Nullable TaskTimeTotals owner, @Nullable TaskTimeTotals next, boolean begins) {
        if ((begins && requireNonNull(next).step.followsHole)
                || (!kernelsAreWhole && (begins || owner == null || !owner.step.kernelsAreWhole))) {
            return false;
        }
        return owner == null
                ? !run.choosesSteps() && !run.leavesStepsOut()
                : run.includesStep(member, owner.step.label);
    }

    private Event causeOf(TimeSpan gap, long sentNs) {
        openEventsOf(gap);
        boolean isLinked = sentNs != Missing.VALUE;
        long queuedNs = isLinked ? gap.endNs() - Math.max(sentNs, gap.startNs()) : 0;
        boolean hostIsLate = sentNs > gap.startNs() && (2 * queuedNs <= gap.durationNs() || queuedNs <= START_UP_NS);
        Optional<Event> hostWork = hostIsLate || !isLinked ? covering(HOST_WORK, gap) : Optional.empty();
        if (hostIsLate) {
            // A sync costs the gap that opens during it and outlasts it, and not its own duration.
            return hostWork.or(() -> open.stream()
                            .filter(event -> event.cause == IdleCause.SYNC
                                    && event.span.contains(gap.startNs())
                                    && event.span.endNs() <= sentNs)
                            .findFirst())
                    .orElse(new Event(IdleCause.HOST_LATE, gap, Missing.INDEX));
        }
        return hostWork.or(() -> covering(List.of(IdleCause.COPY, IdleCause.EVENT_WAIT), gap))
                .orElse(new Event(
                        isLinked && queuedNs <= START_UP_NS ? IdleCause.TASK_START : IdleCause.UNKNOWN,
                        gap,
                        Missing.INDEX));
    }

    /** The longest event of the first cause whose events fill half of the gap. */
    private Optional<Event> covering(List<IdleCause> causes, TimeSpan gap) {
        for (int index = 0; index < causes.size() && !open.isEmpty(); index++) {
            IdleCause cause = causes.get(index);
            // Some stream nearly always waits for an event. Only a wait that ends with the gap has held this task.
            List<Event> events = open.stream()
                    .filter(event -> event.cause == cause
                            && event.span.overlapNs(gap) > 0
                            && (cause != IdleCause.EVENT_WAIT
                                    || (event.span.endNs() <= gap.endNs()
                                            && gap.endNs() - event.span.endNs() <= START_UP_NS)))
                    .toList();
            IntervalUnion covered = new IntervalUnion();
            events.forEach(event -> covered.add(
                    Math.max(gap.startNs(), event.span.startNs()), Math.min(gap.endNs(), event.span.endNs())));
            if (2 * covered.lengthNs() >= gap.durationNs()) {
                return events.stream().max(Comparator.comparingLong(event -> event.span.overlapNs(gap)));
            }
        }
        return Optional.empty();
    }

    private void openEventsOf(TimeSpan gap) {
        open.removeIf(event -> event.span.endNs() <= gap.startNs());
        for (; hasMark && mark.get(Marks.START_NS) < gap.endNs(); hasMark = mark.next()) {
            IdleCause cause = mark.kind() == SliceKind.COPY ? IdleCause.COPY : CAUSES.get(mark.meaning());
            if (cause != null && mark.span().endNs() > gap.startNs()) {
                open.add(new Event(cause, mark.span(), mark.getInt(Marks.SLICE)));
            }
        }
    }
}
