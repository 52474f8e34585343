package dev.ridgeline.analysis;

import dev.ridgeline.store.tables.Tasks;

/** A span of communication that may carry gradients. What is not known is {@code Unknown}. */
record Transfer(
        int slice,
        int name,
        long startNs,
        long endNs,
        long bytes,
        long transitNs,
        long waitNs,
        long issueNs,
        int issueLane) {
    static Transfer of(TaskCursor task) {
        return new Transfer(
                task.getInt(Tasks.SLICE),
                task.getInt(Tasks.NAME),
                task.startNs(),
                task.endNs(),
                task.get(Tasks.BYTES),
                task.get(Tasks.TRANSIT_NS),
                task.get(Tasks.WAIT_NS),
                task.get(Tasks.ISSUE_NS),
                task.getInt(Tasks.ISSUE_LANE));
    }
}
