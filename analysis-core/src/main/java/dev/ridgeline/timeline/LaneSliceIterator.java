package dev.ridgeline.timeline;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Goes through a lane's slices that reach into a span, by start, with a parent before its children. */
public final class LaneSliceIterator {
    private static final class Head {
        final SliceRow row;
        final int end;
        int slice;

        Head(SliceRow row, TimeSpan span) {
            this.row = row;
            this.slice = row.firstVisibleFrom(span.startNs());
            this.end = row.firstStartingAtOrAfter(span.endNs(), slice);
        }
    }

    private final PriorityQueue<Head> heads =
            new PriorityQueue<>(Comparator.<Head>comparingLong(head -> head.row.startNs(head.slice))
                    .thenComparingLong(head -> -head.row.durationNs(head.slice))
                    .thenComparingInt(head -> head.slice));

    public LaneSliceIterator(Lane lane, TimeSpan span) {
        lane.rows().stream()
                .map(row -> new Head(row, span))
                .filter(head -> head.slice < head.end)
                .forEach(heads::add);
    }

    /** {@link Missing#INDEX} after the last. */
    public int next() {
        Head head = heads.poll();
        if (head == null) {
            return Missing.INDEX;
        }
        int slice = head.slice++;
        if (head.slice < head.end) {
            heads.add(head);
        }
        return slice;
    }
}
