package dev.ridgeline.attribution;

import dev.ridgeline.dialect.PythonNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceRow;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the ops that a capture's host was in. An answer is a slice, or {@link Missing#INDEX}. One thread at a time may ask. */
public final class HostOps {
    public final CaptureTimeline timeline;
    /** The threads with ops, without their Python frames. */
    final List<Lane> lanes;

    private final Int2ObjectMap<Boolean> namesOperator = new Int2ObjectOpenHashMap<>();

    public HostOps(CaptureTimeline timeline) {
        this.timeline = timeline;
        lanes = timeline.lanes.stream()
                .filter(lane -> (lane.role() == LaneRole.GENERAL || lane.role() == LaneRole.FRAMEWORK_OPS)
                        && !lane.rows().isEmpty())
                .filter(lane -> !timeline.kindOf(lane.rows().get(0).first()).isDeviceTask() && !holdsFrames(lane))
                .toList();
    }

    /** The innermost op of that thread at that time. */
    public int opAt(int lane, long timeNs) {
        List<SliceRow> rows = timeline.lanes.get(lane).rows();
        int slice = Missing.INDEX;
        for (int depth = rows.size() - 1; depth >= 0 && slice == Missing.INDEX; depth--) {
            slice = rows.get(depth).sliceAt(timeNs);
        }
        return innermost(slice, this::isOp);
    }

    /** The innermost op of that name on any thread. */
    public int opNamed(int name, long timeNs) {
        return lanes.stream()
                .mapToInt(lane -> innermost(opAt(lane.index(), timeNs), op -> timeline.nameIdOf(op) == name))
                .max()
                .orElse(Missing.INDEX);
    }

    /** The innermost operator around the op, and else the op. That skips the runtime's wrappers. */
    public int operatorOf(int op) {
        int operator = innermost(op, this::isOperator);
        return operator == Missing.INDEX ? op : operator;
    }

    /** The operator that the program called, and that called the others. */
    public int outermostOperatorOf(int op) {
        int outermost = operatorOf(op);
        for (int outer = op; outer != Missing.INDEX && !isBackwardNode(outer); outer = timeline.parentOf(outer)) {
            outermost = isOperator(outer) ? outer : outermost;
        }
        return outermost;
    }

    /** Whether some thread is in an operator then. */
    public boolean isInOperator(long timeNs) {
        return lanes.stream()
                .anyMatch(lane -> innermost(opAt(lane.index(), timeNs), this::isOperator) != Missing.INDEX);
    }

    /** Whether the host is in an operator or a call of the runtime for no more than a tenth of the span. */
    public boolean isSilentIn(TimeSpan span) {
        long busyNs = timeline.lanes.stream()
                .filter(lane -> lanes.contains(lane) || lane.role() == LaneRole.RUNTIME_CALLS)
                .flatMap(lane -> lane.rows().stream())
                .mapToLong(row -> {
                    int first = row.firstVisibleFrom(span.startNs());
                    return IntStream.range(first, row.firstStartingAtOrAfter(span.endNs(), first))
                            .filter(slice ->
                                    timeline.kindOf(slice) == SliceKind.LAUNCH || (isOp(slice) && isOperator(slice)))
                            .mapToLong(slice -> timeline.spanOf(slice).overlapNs(span))
                            .sum();
                })
                .max()
                .orElse(0);
        return 10 * busyNs <= span.durationNs();
    }

    public int backwardNodeOf(int op) {
        return innermost(op, this::isBackwardNode);
    }

    public @Nullable String nameOf(int op) {
        return op == Missing.INDEX ? null : timeline.nameOf(op);
    }

    /** Neighbours in time share a block of arguments, so those are read in this order. */
    int[] inOrderOfTime(IntPredicate wanted) {
        int[] found = lanes.stream()
                .flatMap(lane -> lane.rows().stream())
                .flatMapToInt(row -> IntStream.range(row.first(), row.end()))
                .filter(slice -> isOp(slice) && wanted.test(slice))
                .toArray();
        IntArrays.stableSort(found, (left, right) -> Long.compare(timeline.startOf(left), timeline.startOf(right)));
        return found;
    }

    /** The slice itself, or the nearest one around it that is wanted. */
    public int innermost(int slice, IntPredicate wanted) {
        int found = slice;
        while (found != Missing.INDEX && !wanted.test(found)) {
            found = timeline.parentOf(found);
        }
        return found;
    }

    boolean holdsFrames(Lane lane) {
        return !lane.rows().isEmpty() && timeline.meaningOf(lane.rows().get(0).first()) == SliceMeaning.PYTHON_FRAME;
    }

    boolean isOp(int slice) {
        return timeline.kindOf(slice) == SliceKind.HOST_OP && timeline.meaningOf(slice) != SliceMeaning.STEP;
    }

    boolean isBackwardNode(int slice) {
        return timeline.meaningOf(slice) == SliceMeaning.BACKWARD_NODE;
    }

    private boolean isOperator(int slice) {
        return namesOperator.computeIfAbsent(
                timeline.nameIdOf(slice), (int name) -> PythonNames.isOperator(timeline.name(name)));
    }
}
