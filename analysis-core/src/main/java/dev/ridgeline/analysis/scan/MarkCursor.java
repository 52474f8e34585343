package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Marks;
import java.util.Arrays;

/** Walks a capture's marks by start. */
public final class MarkCursor {
    private final int rows;
    private final ArrowColumn[] columns;
    private int row = -1;

    public MarkCursor(ArrowTable<Marks> table) {
        rows = table.rows();
        columns = Arrays.stream(Marks.values()).map(table::column).toArray(ArrowColumn[]::new);
    }

    public boolean next() {
        return ++row < rows;
    }

    public long get(Marks field) {
        return columns[field.ordinal()].get(row);
    }

    public int getInt(Marks field) {
        return columns[field.ordinal()].getInt(row);
    }

    public TimeSpan span() {
        return new TimeSpan(get(Marks.START_NS), get(Marks.START_NS) + get(Marks.DURATION_NS));
    }

    public SliceKind kind() {
        return SliceKind.of(getInt(Marks.KIND));
    }

    public SliceMeaning meaning() {
        return SliceMeaning.of(getInt(Marks.MEANING));
    }
}
