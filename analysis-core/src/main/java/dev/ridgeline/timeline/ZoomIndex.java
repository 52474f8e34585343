package dev.ridgeline.timeline;

import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.SliceGroups;
import dev.ridgeline.store.tables.ZoomLevels;

/** A capture's {@link SliceGroups}, mapped. */
public final class ZoomIndex {
    /** For rows that are too short to need any. */
    static final ZoomIndex NONE = new ZoomIndex();

    final ZoomLevels levels;
    final ArrowColumn start;
    final ArrowColumn last;
    final ArrowColumn busy;
    final ArrowColumn longest;
    final ArrowColumn longestName;
    private final boolean isEmpty;

    ZoomIndex(ArrowTable<SliceGroups> table, int slices) {
        levels = new ZoomLevels(slices, SliceGroups.SHIFT);
        start = table.column(SliceGroups.START_NS);
        last = table.column(SliceGroups.LAST_NS);
        busy = table.column(SliceGroups.BUSY_NS);
        longest = table.column(SliceGroups.LONGEST);
        longestName = table.column(SliceGroups.LONGEST_NAME);
        isEmpty = false;
    }

    private ZoomIndex() {
        levels = new ZoomLevels(0, SliceGroups.SHIFT);
        start = ArrowColumn.EMPTY;
        last = ArrowColumn.EMPTY;
        busy = ArrowColumn.EMPTY;
        longest = ArrowColumn.EMPTY;
        longestName = ArrowColumn.EMPTY;
        isEmpty = true;
    }

    int highestLevelAt(int slice, int end) {
        return isEmpty ? 0 : levels.highestAt(slice, end);
    }
}
