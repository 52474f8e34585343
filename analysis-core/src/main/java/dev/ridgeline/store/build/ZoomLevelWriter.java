package dev.ridgeline.store.build;

import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import dev.ridgeline.store.tables.CaptureTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a table of {@link Levels}, as its items go by. */
final class ZoomLevelWriter<F extends Enum<F> & ColumnSpec> implements Closeable {
    /** Both arrays have a value for each column, in order, and may have more for their own use. */
    interface Merge {
        void addTo(long[] group, long[] next);
    }

    private final F[] columns;
    private final int mask;
    private final int shift;
    private final Merge merge;
    private final TableWriter<F> table;

    /** The groups above level 1, which has to be written first: the level, and then the columns. */
    private final RecordSorter upper;

    /** The unfinished group of each level, from level 1. */
    private final long[][] open;

    private int items;

    ZoomLevelWriter(Path folder, CaptureTable<F> declared, int shift, int width, Merge merge, SpillSpace spillSpace)
            throws IOException {
        this.columns = declared.columns().getEnumConstants();
        this.mask = (1 << shift) - 1;
        this.shift = shift;
        this.merge = merge;
        this.upper = spillSpace.sorter(columns.length + 1, 1);
        this.open = new long[Integer.SIZE / shift + 1][width];
        this.table = declared.createIn(folder);
    }

    void add(long[] item) throws IOException {
        if (join(open[0], item, items++)) {
            closeGroups();
        }
    }

    void finish() throws IOException {
        for (RecordCursor group = upper.sorted(); group.next(); ) {
            for (F column : columns) {
                table.set(column, group.get(column.ordinal() + 1));
            }
            table.endRow();
        }
        table.finish();
    }

    @Override
    public void close() throws IOException {
        try (upper) {
            table.close();
        }
    }

    /** Returns whether that makes the group whole. */
    private boolean join(long[] group, long[] member, int index) {
        if ((index & mask) == 0) {
            System.arraycopy(member, 0, group, 0, group.length);
        } else {
            merge.addTo(group, member);
        }
        return (index & mask) == mask;
    }

    private void closeGroups() throws IOException {
        table.addRow(open[0]);
        for (int above = 1; join(open[above], open[above - 1], (items - 1) >>> (shift * above)); above++) {
            int at = upper.append();
            upper.fields()[at] = above;
            System.arraycopy(open[above], 0, upper.fields(), at + 1, columns.length);
        }
    }
}
