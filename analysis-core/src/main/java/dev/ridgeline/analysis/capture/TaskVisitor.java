package dev.ridgeline.analysis.capture;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.store.StringTable;
import org.jspecify.annotations.Nullable;

/** Sees every kernel and collective of a capture once, in order of start. An analysis of tasks starts here. */
@FunctionalInterface
public interface TaskVisitor {
    /**
     * @param task has the task's launch, the host op that issued it, and its operator. It moves on after the call
     * @param strings resolves the task's names
     * @param step gives the task's step and phase; null if it is in no step
     */
    void visit(TaskCursor task, StringTable strings, @Nullable TaskTimeTotals step);
}
