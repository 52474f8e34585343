package dev.ridgeline.timeline;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Reduces rows to what each pixel column shows, at a cost that follows the view's width and not the row's length.
 *
 * <p>Slices are taken in the largest groups that are shorter than a pixel. Which columns are empty is exact. Only a
 * group's busy time is spread evenly over it, where it lies across two columns. One thread at a time may use a sampler.
 */
public final class RowSampler {
    /** Takes stretches of columns from left to right. */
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

    private static final long MARKED_WEIGHT = Long.MAX_VALUE;

    private final Viewport view;
    private final long[] edges;
    private final double pixelsPerNs;
    private final long groupLimitNs;

    public RowSampler(Viewport view) {
        this.view = view;
        this.edges = view.edges();
        this.pixelsPerNs = 1 / view.nsPerPixel();
        this.groupLimitNs = view.durationNs() / view.width();
    }

    public Viewport view() {
        return view;
    }

    /** @param marked the slices that must not be hidden by their neighbours, such as a search's matches */
    public void sample(SliceRow row, @Nullable BitSet marked, Columns out) {
        int first = row.firstVisibleFrom(view.startNs());
        int end = row.firstStartingAtOrAfter(view.endNs(), first);
        new Pass(row, marked, out).run(first, end);
    }

    /** The walk along one row. */
    private final class Pass {
        private final SliceRow row;
        private final GroupIndex groups;
        private final @Nullable BitSet marked;
        private final Columns out;
        private int nextMarked = -1;
        private int column;
        private long busyNs;

        /** What stands for the column so far: a slice, or a group's row with its bits inverted. Its weight is -1 if nothing does. */
        private int leader;

        private long leaderWeight = -1;

        Pass(SliceRow row, @Nullable BitSet marked, Columns out) {
            this.row = row;
            this.groups = row.groups();
            this.marked = marked;
            this.out = out;
        }

        void run(int first, int end) {
            int level = 0;
            for (int slice = first; slice < end; slice += groups.levels.size(level)) {
                level = addLargestGroup(slice, Math.min(level + 1, groups.highestLevelAt(slice, end)));
                if (level == 0) {
                    addSlice(slice);
                }
            }
            finishColumn();
        }

        /** Returns its level; 0 if no group that starts here is short enough. */
        private int addLargestGroup(int slice, int highest) {
            for (int level = highest; level > 0; level--) {
                int group = groups.levels.rowOf(level, slice);
                long startNs = groups.start.get(group);
                long lastNs = groups.last.get(group);
                if (lastNs - startNs < groupLimitNs && startNs >= edges[0]) {
                    addGroup(group, startNs, lastNs, firstMarked(slice) - slice < groups.levels.size(level));
                    return level;
                }
            }
            return 0;
        }

        private void addGroup(int group, long startNs, long lastNs, boolean isMarked) {
            moveTo(startNs);
            long groupBusyNs = groups.busy.get(group);
            int member = isMarked ? nextMarked : ~group;
            long edgeNs = edges[column + 1];
            if (lastNs < edgeNs) {
                add(groupBusyNs, member, isMarked);
                return;
            }
            long beforeNs =
                    (long) ((double) groupBusyNs * (double) (edgeNs - startNs) / (double) (lastNs + 1 - startNs));
            add(beforeNs, member, isMarked);
            if (column + 1 < view.width()) {
                moveTo(edgeNs);
                add(groupBusyNs - beforeNs, member, isMarked);
            }
        }

        private void addSlice(int slice) {
            long startNs = row.startNs(slice);
            long endNs = Math.min(startNs + row.durationNs(slice), view.endNs());
            startNs = Math.max(startNs, edges[0]);
            boolean isMarked = firstMarked(slice) == slice;
            moveTo(startNs);
            if (endNs < edges[column + 1]) {
                add(endNs - startNs, slice, isMarked);
            } else {
                addAcrossColumns(slice, startNs, endNs, isMarked);
            }
        }

        private void addAcrossColumns(int slice, long startNs, long endNs, boolean isMarked) {
            if (startNs > edges[column] || leaderWeight == MARKED_WEIGHT) {
                add(edges[column + 1] - startNs, slice, isMarked);
                finishColumn();
                column++;
            }
            int past = endNs == view.endNs() ? view.width() : columnOf(endNs);
            if (past > column) {
                leaderWeight = -1;
                out.whole(column, past, slice, row.nameOf(slice));
                column = past;
            }
            if (column < view.width() && endNs > edges[column]) {
                add(endNs - edges[column], slice, isMarked);
            }
        }

        private void add(long addedNs, int member, boolean isMarked) {
            busyNs += addedNs;
            long weight = isMarked ? MARKED_WEIGHT : addedNs;
            if (weight > leaderWeight) {
                leaderWeight = weight;
                leader = member;
            }
        }

        private void moveTo(long timeNs) {
            if (timeNs >= edges[column + 1]) {
                finishColumn();
                column = columnOf(timeNs);
            }
        }

        private void finishColumn() {
            if (leaderWeight >= 0) {
                float busy = Math.min(1, (float) busyNs / (float) (edges[column + 1] - edges[column]));
                if (leader >= 0) {
                    out.mixed(column, leader, row.nameOf(leader), busy);
                } else {
                    out.mixed(column, groups.longest.getInt(~leader), groups.longestName.getInt(~leader), busy);
                }
            }
            busyNs = 0;
            leaderWeight = -1;
        }

        private int firstMarked(int from) {
            if (nextMarked < from) {
                int next = marked == null ? -1 : marked.nextSetBit(from);
                nextMarked = next < 0 ? Integer.MAX_VALUE : next;
            }
            return nextMarked;
        }
    }

    /** The last column that starts at or before a time in the view. */
    private int columnOf(long timeNs) {
        int column = Math.min(view.width() - 1, (int) ((double) (timeNs - edges[0]) * pixelsPerNs));
        while (edges[column] > timeNs) {
            column--;
        }
        while (edges[column + 1] <= timeNs) {
            column++;
        }
        return column;
    }
}
