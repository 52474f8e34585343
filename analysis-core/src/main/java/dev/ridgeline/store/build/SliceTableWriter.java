package dev.ridgeline.store.build;

import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.LaneRows;
import dev.ridgeline.store.tables.SliceGroups;
import dev.ridgeline.store.tables.Slices;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Gathers placed slices by row, turns handles into slice ids, and writes the slices, their groups and the rows. */
final class SliceTableWriter implements Closeable {
    private static final int ROW = 0;
    private static final int START = 1;
    private static final int DURATION = 2;
    private static final int SELF = 3;
    private static final int NAME_KIND_MEANING = 4;
    private static final int PARENT = 5;
    private static final int ARGUMENTS = 6;

    private static final int GROUP_START = SliceGroups.START_NS.ordinal();
    private static final int GROUP_LAST = SliceGroups.LAST_NS.ordinal();
    private static final int GROUP_BUSY = SliceGroups.BUSY_NS.ordinal();
    private static final int GROUP_LONGEST = SliceGroups.LONGEST.ordinal();
    private static final int GROUP_LONGEST_NAME = SliceGroups.LONGEST_NAME.ordinal();
    private static final int GROUP_LONGEST_DURATION = SliceGroups.values().length;

    private final long[] item = new long[GROUP_LONGEST_DURATION + 1];
    private final SpillSpace spillSpace;
    private final RecordSorter sorter;
    private final IntArrayList laneOfRow = new IntArrayList();
    private final IntArrayList lengthOfRow = new IntArrayList();
    private int[] firstOfRow = {0};

    SliceTableWriter(SpillSpace spillSpace) {
        this.spillSpace = spillSpace;
        sorter = spillSpace.sorter(ARGUMENTS + 1, 1);
    }

    int rowCount() {
        return laneOfRow.size();
    }

    void addRow(int lane) {
        laneOfRow.add(lane);
        lengthOfRow.add(0);
    }

    long nextHandle(int row) {
        return (long) row << 32 | lengthOfRow.elements()[row]++;
    }

    /** A row's slices must be added in order. */
    void add(PlacedSlice slice) throws IOException {
        int at = sorter.append();
        long[] fields = sorter.fields();
        fields[at + ROW] = slice.handle >>> 32;
        fields[at + START] = slice.startNs;
        fields[at + DURATION] = slice.endNs - slice.startNs;
        fields[at + SELF] = slice.endNs - slice.startNs - slice.coveredNs;
        fields[at + NAME_KIND_MEANING] = (long) slice.tag.name() << 16
                | slice.tag.kind().ordinal() << 8
                | slice.tag.meaning().ordinal();
        fields[at + PARENT] = slice.parent;
        fields[at + ARGUMENTS] = slice.arguments;
    }

    /** Ends the placing; from here on handles can be resolved. */
    void seal() {
        firstOfRow = new int[rowCount() + 1];
        for (int row = 0; row < rowCount(); row++) {
            firstOfRow[row + 1] = firstOfRow[row] + lengthOfRow.getInt(row);
        }
    }

    int sliceCount() {
        return firstOfRow[firstOfRow.length - 1];
    }

    int sliceOf(long handle) {
        return handle == PlacedSlice.NO_HANDLE ? Missing.INDEX : firstOfRow[(int) (handle >>> 32)] + (int) handle;
    }

    int laneOf(long handle) {
        return laneOfRow.getInt((int) (handle >>> 32));
    }

    void write(Path folder) throws IOException {
        try (TableWriter<Slices> table = CaptureTable.SLICES.createIn(folder);
                ZoomLevelWriter<SliceGroups> groups = new ZoomLevelWriter<>(
                        folder,
                        CaptureTable.SLICE_GROUPS,
                        SliceGroups.SHIFT,
                        item.length,
                        SliceTableWriter::merge,
                        spillSpace)) {
            for (RecordCursor slice = sorter.sorted(); slice.next(); ) {
                groups.add(asItem(slice, table.rows()));
                writeSlice(table, slice);
            }
            table.finish();
            groups.finish();
        }
        try (TableWriter<LaneRows> table = CaptureTable.ROWS.createIn(folder)) {
            for (int row = 0; row < rowCount(); row++) {
                table.set(LaneRows.LANE, laneOfRow.getInt(row))
                        .set(LaneRows.FIRST_SLICE, firstOfRow[row])
                        .set(LaneRows.SLICE_COUNT, lengthOfRow.getInt(row))
                        .endRow();
            }
            table.finish();
        }
    }

    private long[] asItem(RecordCursor slice, int id) {
        item[GROUP_START] = slice.get(START);
        item[GROUP_LAST] = slice.get(START) + Math.max(0, slice.get(DURATION) - 1);
        item[GROUP_BUSY] = slice.get(DURATION);
        item[GROUP_LONGEST] = id;
        item[GROUP_LONGEST_NAME] = slice.get(NAME_KIND_MEANING) >>> 16;
        item[GROUP_LONGEST_DURATION] = slice.get(DURATION);
        return item;
    }

    private static void merge(long[] group, long[] next) {
        group[GROUP_LAST] = next[GROUP_LAST];
        group[GROUP_BUSY] += next[GROUP_BUSY];
        if (next[GROUP_LONGEST_DURATION] > group[GROUP_LONGEST_DURATION]) {
            group[GROUP_LONGEST] = next[GROUP_LONGEST];
            group[GROUP_LONGEST_NAME] = next[GROUP_LONGEST_NAME];
            group[GROUP_LONGEST_DURATION] = next[GROUP_LONGEST_DURATION];
        }
    }

    private void writeSlice(TableWriter<Slices> table, RecordCursor slice) throws IOException {
        long codes = slice.get(NAME_KIND_MEANING);
        table.set(Slices.START_NS, slice.get(START))
                .set(Slices.DURATION_NS, slice.get(DURATION))
                .set(Slices.SELF_NS, slice.get(SELF))
                .set(Slices.NAME, codes >>> 16)
                .set(Slices.PARENT, sliceOf(slice.get(PARENT)))
                .set(Slices.KIND, codes >>> 8 & 0xFF)
                .set(Slices.MEANING, codes & 0xFF)
                .set(Slices.ARGUMENTS, slice.get(ARGUMENTS))
                .endRow();
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }
}
