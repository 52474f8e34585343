package dev.ridgeline.attribution;

import dev.ridgeline.dialect.PythonNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceRow;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.function.IntPredicate;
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

    public int backwardNodeOf(int op) {
        return innermost(op, this::isBackwardNode);
    }

    public @Nullable String nameOf(int op) {
        return op == Missing.INDEX ? null : timeline.nameOf(op);
    }

    /** The slice itself, or the nearest one around it that is wanted. */
    int innermost(int slice, IntPredicate wanted) {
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
