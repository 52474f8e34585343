package dev.ridgeline.analysis;

import dev.ridgeline.model.Collective;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Tasks;
import java.util.Arrays;

/** Walks a capture's kernels and collectives by start. A column is read from disk only if it is asked for. */
final class TaskCursor {
    private final int rows;
    private final Column[] columns;
    private int row = -1;

    TaskCursor(Table<Tasks> table) {
        rows = table.rows();
        columns = Arrays.stream(Tasks.values()).map(table::column).toArray(Column[]::new);
    }

    void rewind() {
        row = -1;
    }

    boolean next() {
        return ++row < rows;
    }

    long get(Tasks field) {
        return columns[field.ordinal()].get(row);
    }

    int getInt(Tasks field) {
        return columns[field.ordinal()].getInt(row);
    }

    long startNs() {
        return get(Tasks.START_NS);
    }

    long endNs() {
        return startNs() + get(Tasks.DURATION_NS);
    }

    boolean isKernel() {
        return getInt(Tasks.KIND) == SliceKind.KERNEL.ordinal();
    }

    Meaning meaning() {
        return Meaning.of(getInt(Tasks.MEANING));
    }

    /** Whether the op that issued the task, or one around it, has this meaning. */
    boolean isUnder(Meaning meaning) {
        return meaning.isIn(getInt(Tasks.ISSUE_CONTEXT));
    }

    boolean canCarryGradients() {
        return Collective.of(getInt(Tasks.COLLECTIVE)).canCarryGradients();
    }
}
