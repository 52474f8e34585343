package dev.ridgeline.analysis.memory;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When a capture's host was in forward, backward and the optimizer. Memory is allocated on the host, long before the kernels run. */
public final class HostPhases {
    /** By start; they do not overlap. */
    public final List<PhaseSpan> passes = new ArrayList<>();

    private final LongArrayList nodeStartsNs = new LongArrayList();
    private final LongArrayList nodeEndsNs = new LongArrayList();
    private final long[] passStartsNs;

    HostPhases(StoredCapture capture, List<MemorySpan> steps) {
        List<PhaseSpan> marked = new ArrayList<>();
        try (ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED)) {
            for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
                if (mark.meaning() == SliceMeaning.OPTIMIZER) {
                    marked.add(new PhaseSpan(PhaseSpan.Phase.OPTIMIZER, mark.span(), null));
                } else if (mark.meaning() == SliceMeaning.BACKWARD_NODE) {
                    addNode(mark.span());
                }
            }
        }
        long[] stepStartsNs =
                steps.stream().mapToLong(step -> step.span().startNs()).sorted().toArray();
        BitSet firstNodes = firstNodesOfPasses(capture, stepStartsNs, marked);
        firstNodes.stream()
                .filter(node -> node < nodeStartsNs.size())
                .forEach(node -> marked.add(new PhaseSpan(
                        PhaseSpan.Phase.BACKWARD,
                        new TimeSpan(
                                nodeStartsNs.getLong(node), nodeEndsNs.getLong(firstNodes.nextSetBit(node + 1) - 1)),
                        null)));
        marked.sort(Comparator.comparingLong(pass -> pass.span().startNs()));
        addWithForwardPasses(marked, stepStartsNs);
        passStartsNs = passes.stream().mapToLong(pass -> pass.span().startNs()).toArray();
    }

    public PhaseSpan.@Nullable Phase at(long timeNs) {
        int pass = BinarySearch.firstAbove(passStartsNs, passStartsNs.length, timeNs) - 1;
        return pass >= 0 && timeNs <= passes.get(pass).span().endNs()
                ? passes.get(pass).phase()
                : null;
    }

    /** The start of the latest backward node by that time, which lies in backward. */
    long nodeStartBefore(long timeNs) {
        return nodeStartsNs.getLong(nodeAfter(timeNs) - 1);
    }

    /** Nodes that nest, or that run on two threads at once, count as one. */
    private void addNode(TimeSpan node) {
        if (nodeEndsNs.isEmpty() || node.startNs() >= nodeEndsNs.topLong()) {
            nodeStartsNs.add(node.startNs());
            nodeEndsNs.add(node.endNs());
        } else {
            nodeEndsNs.push(Math.max(nodeEndsNs.popLong(), node.endNs()));
        }
    }

    /** A pass ends where a step or the optimizer starts, or where a kernel is issued outside backward. The place after the last node is set too. */
    private BitSet firstNodesOfPasses(StoredCapture capture, long[] stepStartsNs, List<PhaseSpan> optimizers) {
        BitSet firsts = new BitSet();
        firsts.set(0);
        firsts.set(nodeStartsNs.size());
        Arrays.stream(stepStartsNs).forEach(startNs -> firsts.set(nodeAfter(startNs)));
        optimizers.forEach(optimizer -> firsts.set(nodeAfter(optimizer.span().startNs())));
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); !nodeStartsNs.isEmpty() && task.next(); ) {
                if (task.isKernel() && task.issueNs() != Missing.VALUE && !task.isUnder(SliceMeaning.BACKWARD_NODE)) {
                    firsts.set(nodeAfter(task.issueNs()));
                }
            }
        }
        return firsts;
    }

    /** Forward is what leads up to a backward pass within its step. */
    private void addWithForwardPasses(List<PhaseSpan> marked, long[] stepStartsNs) {
        long freeNs = Long.MIN_VALUE;
        for (PhaseSpan pass : marked) {
            long startNs = pass.span().startNs();
            if (startNs >= freeNs) {
                int step = BinarySearch.firstAbove(stepStartsNs, stepStartsNs.length, startNs) - 1;
                if (pass.phase() == PhaseSpan.Phase.BACKWARD && step >= 0) {
                    passes.add(new PhaseSpan(
                            PhaseSpan.Phase.FORWARD,
                            new TimeSpan(Math.max(freeNs, stepStartsNs[step]), startNs),
                            null));
                }
                passes.add(pass);
                freeNs = pass.span().endNs();
            }
        }
    }

    private int nodeAfter(long timeNs) {
        return BinarySearch.firstAbove(nodeStartsNs.elements(), nodeStartsNs.size(), timeNs);
    }
}
