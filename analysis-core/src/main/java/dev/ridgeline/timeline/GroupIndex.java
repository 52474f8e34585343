package dev.ridgeline.timeline;

import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Levels;
import dev.ridgeline.store.tables.SliceGroups;

/** A capture's {@link SliceGroups}, mapped. */
public final class GroupIndex {
    /** For rows that are too short to need any. */
    static final GroupIndex NONE = new GroupIndex();

    final Levels levels;
    final Column start;
    final Column last;
    final Column busy;
    final Column longest;
    final Column longestName;
    private final boolean isEmpty;

    GroupIndex(Table<SliceGroups> table, int slices) {
        levels = new Levels(slices, SliceGroups.SHIFT);
        start = table.column(SliceGroups.START_NS);
        last = table.column(SliceGroups.LAST_NS);
        busy = table.column(SliceGroups.BUSY_NS);
        longest = table.column(SliceGroups.LONGEST);
        longestName = table.column(SliceGroups.LONGEST_NAME);
        isEmpty = false;
    }

    private GroupIndex() {
        levels = new Levels(0, SliceGroups.SHIFT);
        start = Column.EMPTY;
        last = Column.EMPTY;
        busy = Column.EMPTY;
        longest = Column.EMPTY;
        longestName = Column.EMPTY;
        isEmpty = true;
    }

    int highestLevelAt(int slice, int end) {
        return isEmpty ? 0 : levels.highestAt(slice, end);
    }
}
