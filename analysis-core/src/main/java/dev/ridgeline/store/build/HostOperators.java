package dev.ridgeline.store.build;

import dev.ridgeline.model.HostWork;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes kernels of the operators of a job without a device. The outermost operator counts, unless a collective is
 * called under it: its thread may wait there, so only the operators inside it count.
 */
final class HostOperators {
    private static final class Operator {
        final PlacedSlice slice;
        final int context;
        final long issueNs;
        boolean holdsCall;

        Operator(PlacedSlice slice, int context, long issueNs) {
            this.slice = slice;
            this.context = context;
            this.issueNs = issueNs;
        }
    }

    private final TaskTableWriter tasks;
    /** The open outermost operator, and those inside it so far. */
    private final List<Operator> nested = new ArrayList<>();

    private final ObjectArrayList<Operator> open = new ObjectArrayList<>();
    private int lane;
    private long gradientNs = Missing.VALUE;

    HostOperators(TaskTableWriter tasks) {
        this.tasks = tasks;
    }

    /** Slices come lane by lane, in order of start. */
    void add(PlacedSlice slice, int sliceLane, int context) throws IOException {
        if (!nested.isEmpty() && (sliceLane != lane || slice.startNs >= nested.get(0).slice.endNs)) {
            flush();
        }
        while (!open.isEmpty() && open.top().slice.endNs <= slice.startNs) {
            open.pop();
        }
        lane = sliceLane;
        HostWork work = slice.tag.hostWork();
        // What a gradient's node does next, such as the copy into its bucket, is part of making the gradient ready.
        if (slice.tag.meaning() == SliceMeaning.GRADIENT) {
            gradientNs = slice.startNs;
        } else if (work == HostWork.CALL
                || slice.tag.meaning() == SliceMeaning.BACKWARD_NODE
                || !SliceMeaning.BACKWARD_NODE.isIn(context)) {
            gradientNs = Missing.VALUE;
        }
        if (work == HostWork.CALL) {
            open.forEach(operator -> operator.holdsCall = true);
        } else if (work == HostWork.OPERATOR) {
            open.push(new Operator(slice.copy(), context, gradientNs == Missing.VALUE ? slice.startNs : gradientNs));
            nested.add(open.top());
        }
    }

    void flush() throws IOException {
        long countedUntilNs = Long.MIN_VALUE;
        for (Operator operator : nested) {
            PlacedSlice slice = operator.slice;
            if (!operator.holdsCall && slice.startNs >= countedUntilNs) {
                countedUntilNs = slice.endNs;
                tasks.add(slice, SliceKind.KERNEL, Missing.INDEX);
                tasks.addCause(slice.startNs, slice.handle, TaskCause.issue(operator.issueNs, lane, operator.context));
            }
        }
        nested.clear();
        open.clear();
    }
}
