package dev.ridgeline.analysis;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.tables.Tasks;

/** A span of communication that may carry gradients. What is not known is {@code Unknown}. */
record Transfer(
        int slice,
        int name,
        long startNs,
        long endNs,
        long bytes,
        DataType dataType,
        int group,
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
                DataType.of(task.getInt(Tasks.DATA_TYPE)),
                task.getInt(Tasks.GROUP),
                task.get(Tasks.TRANSIT_NS),
                task.get(Tasks.WAIT_NS),
                task.get(Tasks.ISSUE_NS),
                task.getInt(Tasks.ISSUE_LANE));
    }

    /** One that the device has stamped, of which nothing but the time is known. */
    static Transfer stamped(int slice, int name, long startNs, long endNs) {
        return new Transfer(
                slice,
                name,
                startNs,
                endNs,
                Unknown.VALUE,
                DataType.UNKNOWN,
                Unknown.INDEX,
                Unknown.VALUE,
                Unknown.VALUE,
                Unknown.VALUE,
                Unknown.INDEX);
    }
}
