package dev.ridgeline.timeline;

import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;

/** Measures how much of a span lies under at least one of some slices, by merging their rows in order of start. */
final class CoveredTime {
    /** Stands for every slice that the vendor has not derived. */
    static final int ANY_PARENT = -2;

    private final TimeSpan span;
    private final ObjectHeapPriorityQueue<Cursor> cursors =
            new ObjectHeapPriorityQueue<>((left, right) -> Long.compare(left.startNs, right.startNs));

    CoveredTime(TimeSpan span) {
        this.span = span;
    }

    /**
     * Adds those of a row's slices that have this parent.
     *
     * @param shiftNs added to the capture's times, it gives the span's
     */
    void add(CaptureTimeline timeline, SliceRow row, long shiftNs, int parent) {
        int first = row.firstVisibleFrom(span.startNs() - shiftNs);
        Cursor cursor =
                new Cursor(timeline, shiftNs, parent, first, row.firstStartingAtOrAfter(span.endNs() - shiftNs, first));
        if (cursor.advance()) {
            cursors.enqueue(cursor);
        }
    }

    long measure() {
        long coveredNs = 0;
        long untilNs = span.startNs();
        while (!cursors.isEmpty() && untilNs < span.endNs()) {
            Cursor cursor = cursors.first();
            boolean hasMore;
            // A slice that starts within what is covered need not wait its turn.
            do {
                long endNs = Math.min(cursor.endNs, span.endNs());
                if (endNs > untilNs) {
                    coveredNs += endNs - Math.max(untilNs, cursor.startNs);
                    untilNs = endNs;
                }
                hasMore = cursor.advance();
            } while (hasMore && cursor.startNs <= untilNs);
            if (hasMore) {
                cursors.changed();
            } else {
                cursors.dequeue();
            }
        }
        return coveredNs;
    }

    private static final class Cursor {
        private final CaptureTimeline timeline;
        private final long shiftNs;
        private final int parent;
        private final int end;
        private int next;
        private long startNs;
        private long endNs;

        Cursor(CaptureTimeline timeline, long shiftNs, int parent, int first, int end) {
            this.timeline = timeline;
            this.shiftNs = shiftNs;
            this.parent = parent;
            this.next = first;
            this.end = end;
        }

        boolean advance() {
            for (int slice = next; slice < end; slice++) {
                if (parent == ANY_PARENT
                        ? timeline.kindOf(slice) != SliceKind.DERIVED
                        : timeline.parent.getInt(slice) == parent) {
                    startNs = timeline.start.get(slice) + shiftNs;
                    endNs = startNs + timeline.duration.get(slice);
                    next = slice + 1;
                    return true;
                }
            }
            return false;
        }
    }
}
