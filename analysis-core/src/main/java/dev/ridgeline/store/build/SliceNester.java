package dev.ridgeline.store.build;

import dev.ridgeline.model.SliceMeaning;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each slice of a lane its parent and its row. Slices arrive by start, longer ones first.
 *
 * <p>The parent is the innermost slice that wholly contains it. The row is the first free one below the parent's, so a
 * slice that crosses its neighbour moves down instead of vanishing.
 */
final class SliceNester {
    private final SliceTableWriter rows;
    private final ObjectArrayList<PlacedSlice> latestOfRow = new ObjectArrayList<>();
    /** The slices that contain the current time, outermost first. */
    private PlacedSlice[] open = new PlacedSlice[16];

    private int openCount;
    private int lane;
    private int firstRow;
    private @Nullable PlacedSlice newest;

    SliceNester(SliceTableWriter rows) {
        this.rows = rows;
    }

    void startLane(int place) {
        lane = place;
        firstRow = rows.rowCount();
    }

    void finishLane(LaneOrder plan) throws IOException {
        for (PlacedSlice slice : latestOfRow) {
            rows.add(slice);
        }
        plan.setRange(lane, firstRow, latestOfRow.size());
        latestOfRow.clear();
        openCount = 0;
        newest = null;
    }

    PlacedSlice place(long startNs, long endNs, SliceClassifier.Tag tag) throws IOException {
        closeEndedBy(startNs);
        PlacedSlice parent = null;
        for (int index = openCount - 1; index >= 0 && parent == null; index--) {
            parent = open[index].endNs >= endNs ? open[index] : null;
        }
        PlacedSlice slice = takeRow(parent == null ? 0 : parent.depth + 1, startNs, tag);
        slice.handle = rows.nextHandle(firstRow + slice.depth);
        slice.parent = parent == null ? PlacedSlice.NO_HANDLE : parent.handle;
        slice.startNs = startNs;
        slice.endNs = endNs;
        slice.tag = tag;
        slice.coveredNs = 0;
        slice.coveredUntilNs = startNs;
        if (parent != null && endNs > parent.coveredUntilNs) {
            parent.coveredNs += endNs - Math.max(startNs, parent.coveredUntilNs);
            parent.coveredUntilNs = endNs;
        }
        if (openCount == open.length) {
            open = Arrays.copyOf(open, openCount * 2);
        }
        open[openCount++] = slice;
        newest = slice;
        return slice;
    }

    /** The innermost slice at a time at or after the newest start. A task wins over an event that starts with it. */
    @Nullable
    PlacedSlice sliceAt(long timeNs) {
        closeEndedBy(timeNs);
        for (int index = openCount - 1; index >= 0 && open[index].startNs == timeNs; index--) {
            if (open[index].tag.isTask()) {
                return open[index];
            }
        }
        if (newest != null && newest.startNs == timeNs) {
            return newest;
        }
        return openCount == 0 ? null : open[openCount - 1];
    }

    /** The meanings of all slices that contain the current time. */
    int openMeanings() {
        int meanings = 0;
        for (int index = 0; index < openCount; index++) {
            meanings |= open[index].tag.meaning().bit();
        }
        return meanings;
    }

    @Nullable
    PlacedSlice innermost(SliceMeaning meaning) {
        for (int index = openCount - 1; index >= 0; index--) {
            if (open[index].tag.meaning() == meaning) {
                return open[index];
            }
        }
        return null;
    }

    private void closeEndedBy(long timeNs) {
        int kept = 0;
        for (int index = 0; index < openCount; index++) {
            if (open[index].endNs > timeNs) {
                open[kept++] = open[index];
            }
        }
        openCount = kept;
    }

    private PlacedSlice takeRow(int fromDepth, long startNs, SliceClassifier.Tag tag) throws IOException {
        for (int depth = fromDepth; depth < latestOfRow.size(); depth++) {
            PlacedSlice previous = latestOfRow.get(depth);
            if (previous.endNs <= startNs) {
                // Only now is its self time final.
                rows.add(previous);
                return previous;
            }
        }
        StoreLimits.check(latestOfRow.size() + 1L, StoreLimits.ROWS_PER_LANE, "store.limit.open_slices");
        rows.addRow(lane);
        latestOfRow.add(new PlacedSlice(latestOfRow.size(), tag));
        return latestOfRow.top();
    }
}
