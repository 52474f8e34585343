package dev.ridgeline.timeline;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Reduces rows to what each pixel column shows, at a cost that follows the view's width and not the row's length.
 *
 * <p>Slices are taken in the largest groups that are shorter than a pixel. Which columns are empty is exact. Only a
 * group's busy time is spread evenly over it, where it lies across two columns. Threads may share a sampler.
 */
public final class RowSampler {
    /** Takes each column that is not empty, once. */
    public interface Columns {
        /** One slice that fills the columns from {@code from} up to {@code to}. */
        void whole(int from, int to, int slice, int name);

        /**
         * A column that holds parts of slices, or short ones.
         *
         * @param slice a long one within a pixel of it; a marked one if there is any
         * @param busy the covered fraction, which is 0 for instants
         */
        void mixed(int column, int slice, int name, float busy);
    }

    private static final long MARKED_WEIGHT = Integer.MAX_VALUE;

    public final Viewport view;
    private final long[] edges;
    private final double pixelsPerNs;
    private final long narrowestNs;

    public RowSampler(Viewport view) {
        this.view = view;
        this.edges = view.edges();
        this.pixelsPerNs = 1 / view.nsPerPixel();
        this.narrowestNs = view.durationNs() / view.width();
    }

    /** @param marked the slices that must not be hidden by their neighbours, such as a search's matches */
    public void sample(SliceRow row, @Nullable BitSet marked, Columns out) {
        int first = row.firstVisibleFrom(view.startNs());
        int end = row.firstStartingAtOrAfter(view.endNs(), first);
        if (first < end) {
            new Pass(row, marked, out).run(first, end);
        }
    }

    /** The last column that starts at or before a time in the view. */
    private int columnOf(long timeNs) {
        int column = Math.min(view.width() - 1, (int) ((double) (timeNs - edges[0]) * pixelsPerNs));
        column -= edges[column] > timeNs ? 1 : 0;
        return column + (edges[column + 1] <= timeNs ? 1 : 0);
    }

    /** The walk along one row. It adds into arrays, since branches on random gaps would cost most of a frame. */
    private final class Pass {
        private final SliceRow row;
        private final ZoomIndex groups;
        private final @Nullable BitSet marked;
        private final Columns out;
        private final long[] busyNs = new long[edges.length];

        /** The heaviest of each column: its weight in the high half, and a slice or an inverted group in the low half. */
        private final long[] leaders = new long[edges.length];

        private int nextMarked = -1;

        Pass(SliceRow row, @Nullable BitSet marked, Columns out) {
            this.row = row;
            this.groups = row.groups();
            this.marked = marked;
            this.out = out;
        }

        void run(int first, int end) {
            // Only the first slice can start before the view.
            addSlice(first);
            int level = 0;
            for (int slice = first + 1; slice < end; slice += groups.levels.size(level)) {
                level = addLargestGroup(slice, Math.min(level + 1, groups.highestLevelAt(slice, end)));
                if (level == 0) {
                    addSlice(slice);
                }
            }
            reportMixedColumns();
        }

        /** Returns its level; 0 if no group that starts here is short enough. */
        private int addLargestGroup(int slice, int highest) {
            for (int level = highest; level > 0; level--) {
                int group = groups.levels.rowOf(level, slice);
                long startNs = groups.start.get(group);
                long lastNs = groups.last.get(group);
                if (lastNs - startNs < narrowestNs) {
                    long totalNs = groups.busy.get(group);
                    int column = columnOf(startNs);
                    long shareNs = (long) ((double) totalNs
                            * (double) (edges[column + 1] - startNs)
                            / (double) (lastNs + 1 - startNs));
                    add(column, lastNs, totalNs, shareNs, leader(totalNs, ~group, slice, groups.levels.size(level)));
                    return level;
                }
            }
            return 0;
        }

        private void addSlice(int slice) {
            long recordedNs = row.startNs(slice);
            long startNs = Math.max(recordedNs, edges[0]);
            long endNs = Math.min(recordedNs + row.durationNs(slice), view.endNs());
            long leader = leader(endNs - startNs, slice, slice, 1);
            int column = columnOf(startNs);
            if (endNs - startNs < Math.max(1, narrowestNs)) {
                add(column, endNs - 1, endNs - startNs, edges[column + 1] - startNs, leader);
            } else {
                addLongSlice(column, startNs, endNs, leader);
            }
        }

        private void addLongSlice(int column, long startNs, long endNs, long leader) {
            int from = column;
            if (startNs > edges[column] || leaders[column] >>> 32 == MARKED_WEIGHT) {
                busyNs[from] += Math.min(endNs, edges[from + 1]) - startNs;
                leaders[from] = Math.max(leaders[from], leader);
                from++;
            }
            int past = endNs == view.endNs() ? view.width() : columnOf(endNs);
            if (past > from) {
                leaders[from] = 0;
                out.whole(from, past, (int) leader, row.nameOf((int) leader));
            }
            if (past >= from && endNs > edges[past]) {
                busyNs[past] += endNs - edges[past];
                leaders[past] = leader;
            }
        }

        /** Adds something that reaches into the next column at most, with up to {@code shareNs} of its time in this one. */
        private void add(int column, long lastNs, long totalNs, long shareNs, long leader) {
            long spillsOver = (edges[column + 1] - 1 - lastNs) >> 63;
            long spilledNs = (totalNs - shareNs) & spillsOver;
            busyNs[column] += totalNs - spilledNs;
            busyNs[column + 1] += spilledNs;
            long lead = leaders[column] - leader;
            leaders[column] -= lead & (lead >> 63);
            leaders[column + 1] = leader & spillsOver;
        }

        private long leader(long weightNs, int member, int firstSlice, int slices) {
            if (nextMarked < firstSlice) {
                int next = marked == null ? -1 : marked.nextSetBit(firstSlice);
                nextMarked = next < 0 ? Integer.MAX_VALUE : next;
            }
            return nextMarked - firstSlice < slices
                    ? MARKED_WEIGHT << 32 | nextMarked
                    : Math.min(weightNs + 1, MARKED_WEIGHT - 1) << 32 | Integer.toUnsignedLong(member);
        }

        private void reportMixedColumns() {
            for (int column = 0; column < view.width(); column++) {
                if (leaders[column] != 0) {
                    report(column, (int) leaders[column]);
                }
            }
        }

        private void report(int column, int member) {
            long widthNs = edges[column + 1] - edges[column];
            float busy = (float) Math.min(widthNs, busyNs[column]) / (float) widthNs;
            if (member >= 0) {
                out.mixed(column, member, row.nameOf(member), busy);
            } else {
                out.mixed(column, groups.longest.getInt(~member), groups.longestName.getInt(~member), busy);
            }
        }
    }
}
