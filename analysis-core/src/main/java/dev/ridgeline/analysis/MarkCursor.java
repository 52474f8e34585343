package dev.ridgeline.analysis;

import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Marks;
import java.util.Arrays;

/** Walks a capture's marks by start. */
final class MarkCursor {
    private final int rows;
    private final Column[] columns;
    private int row = -1;

    MarkCursor(Table<Marks> table) {
        rows = table.rows();
        columns = Arrays.stream(Marks.values()).map(table::column).toArray(Column[]::new);
    }

    boolean next() {
        return ++row < rows;
    }

    long get(Marks field) {
        return columns[field.ordinal()].get(row);
    }

    int getInt(Marks field) {
        return columns[field.ordinal()].getInt(row);
    }

    TimeSpan span() {
        return new TimeSpan(get(Marks.START_NS), get(Marks.START_NS) + get(Marks.DURATION_NS));
    }

    SliceKind kind() {
        return SliceKind.of(getInt(Marks.KIND));
    }

    Meaning meaning() {
        return Meaning.of(getInt(Marks.MEANING));
    }
}
