package dev.ridgeline.attribution;

import dev.ridgeline.dialect.PythonNames;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.timeline.SliceRow;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds the forward op that a backward node stands for, by their sequence number. The profiler's own arrows miss many nodes. */
final class ForwardOps {
    private final HostOps ops;
    private final SliceLookup lookup;
    /** The forward ops that have a number, by its key and then by start. */
    private final int[] slices;

    private final long[] keys;
    private final Int2IntMap ofNode = new Int2IntOpenHashMap();

    ForwardOps(HostOps ops, SliceLookup lookup) {
        this.ops = ops;
        this.lookup = lookup;
        CaptureTimeline timeline = ops.timeline;
        int[] all = ops.inOrderOfTime(op -> !ops.isBackwardNode(op)
                && (timeline.parentOf(op) == Missing.INDEX || !ops.isBackwardNode(timeline.parentOf(op))));
        long[] allKeys =
                Arrays.stream(all).mapToLong(op -> keyOf(numberOf(op), op)).toArray();
        int[] numbered = IntStream.range(0, all.length)
                .filter(place -> allKeys[place] >= 0)
                .toArray();
        IntArrays.stableSort(numbered, (left, right) -> Long.compare(allKeys[left], allKeys[right]));
        slices = Arrays.stream(numbered).map(place -> all[place]).toArray();
        keys = Arrays.stream(numbered).mapToLong(place -> allKeys[place]).toArray();
    }

    /** The latest earlier op with the node's number: those before it, such as a cast that does nothing, share it. */
    int of(int node) {
        return ofNode.computeIfAbsent(node, (int unseen) -> {
            long key = keyOf(numberUnder(node), ops.timeline.parentOf(node));
            int place = BinarySearch.firstAbove(keys, keys.length, key) - 1;
            while (place >= 0
                    && keys[place] == key
                    && ops.timeline.startOf(slices[place]) >= ops.timeline.startOf(node)) {
                place--;
            }
            return place >= 0 && keys[place] == key ? slices[place] : Missing.INDEX;
        });
    }

    /** Ops that are recomputed under a node are numbered by their own thread, and so apart from the others. */
    private long keyOf(long number, int slice) {
        return number < 0 ? -1 : 2 * number + (ops.backwardNodeOf(slice) == Missing.INDEX ? 0 : 1);
    }

    /** torch_npu gives the number to the node's first child. */
    private long numberUnder(int node) {
        long own = numberOf(node);
        List<SliceRow> rows = ops.timeline.laneOf(node).rows();
        int below = ops.timeline.depthOf(node) + 1;
        if (own >= 0 || below == rows.size()) {
            return own;
        }
        SliceRow row = rows.get(below);
        TimeSpan span = ops.timeline.spanOf(node);
        int first = row.firstStartingAtOrAfter(span.startNs(), row.first());
        return IntStream.range(first, row.firstStartingAtOrAfter(span.endNs(), first))
                .mapToLong(this::numberOf)
                .filter(number -> number >= 0)
                .findFirst()
                .orElse(-1);
    }

    private long numberOf(int op) {
        return NumberUtils.toLong(lookup.argumentOf(op, PythonNames.SEQUENCE_NUMBER), -1);
    }
}
