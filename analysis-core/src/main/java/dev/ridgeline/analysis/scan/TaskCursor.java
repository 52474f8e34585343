package dev.ridgeline.analysis.scan;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Tasks;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Walks a capture's kernels and collectives by start. A column is read from disk only if it is asked for. */
public final class TaskCursor {
    private final int rows;
    private final ArrowColumn[] columns;
    private final @Nullable IntFunction<@Nullable CollectiveKind> mapped;
    private int row = -1;

    public TaskCursor(ArrowTable<Tasks> table, StoredCapture capture) {
        mapped = capture.kernelMap().equals(KernelMap.NONE) ? null : capture.mappedKinds();
        rows = table.rows();
        columns = Arrays.stream(Tasks.values()).map(table::column).toArray(ArrowColumn[]::new);
    }

    public void rewind() {
        row = -1;
    }

    public TaskCursor moveTo(int other) {
        row = other;
        return this;
    }

    public boolean next() {
        return ++row < rows;
    }

    public long get(Tasks field) {
        return columns[field.ordinal()].get(row);
    }

    public int getInt(Tasks field) {
        return columns[field.ordinal()].getInt(row);
    }

    public long startNs() {
        return get(Tasks.START_NS);
    }

    public long endNs() {
        return startNs() + get(Tasks.DURATION_NS);
    }

    /** When the host op that issued it started; {@link Missing#VALUE} if none is linked. */
    public long issueNs() {
        return get(Tasks.ISSUE_NS);
    }

    /** When the host sent it: by its op, or else by the runtime's call, or else its own start. */
    public long hostTimeNs() {
        long sentNs = issueNs() != Missing.VALUE ? issueNs() : get(Tasks.LAUNCH_NS);
        return sentNs != Missing.VALUE ? sentNs : startNs();
    }

    /** When the host had handed it over, which a slow launch call does only as it ends; {@link Missing#VALUE} if it is not linked. */
    public long sentNs() {
        return Math.max(Math.max(issueNs(), get(Tasks.LAUNCH_NS)), Math.min(get(Tasks.LAUNCH_END_NS), startNs()));
    }

    /** Whether anything says when the host sent it. */
    public boolean isLinked() {
        return issueNs() != Missing.VALUE || get(Tasks.LAUNCH_NS) != Missing.VALUE;
    }

    public CollectiveKind collective() {
        CollectiveKind usersWord = mapped == null ? null : mapped.apply(getInt(Tasks.NAME));
        return usersWord != null ? usersWord : CollectiveKind.of(getInt(Tasks.COLLECTIVE));
    }

    public boolean isKernel() {
        return mapped == null ? getInt(Tasks.KIND) == SliceKind.KERNEL.ordinal() : collective() == CollectiveKind.NONE;
    }

    public SliceMeaning meaning() {
        return SliceMeaning.of(getInt(Tasks.MEANING));
    }

    /** Whether the op that issued the task, or one around it, has this meaning. */
    public boolean isUnder(SliceMeaning meaning) {
        return meaning.isIn(getInt(Tasks.ISSUE_CONTEXT));
    }

    public boolean canCarryGradients() {
        return collective().canCarryGradients();
    }
}
