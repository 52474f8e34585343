package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.tables.Tasks;

/** A span of communication that may carry gradients. What is not known is {@code Missing}. */
public record GradientTransfer(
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
    public static GradientTransfer of(TaskCursor task) {
        return new GradientTransfer(
                task.getInt(Tasks.SLICE),
                task.getInt(Tasks.NAME),
                task.startNs(),
                task.endNs(),
                task.get(Tasks.BYTES),
                DataType.of(task.getInt(Tasks.DATA_TYPE)),
                task.getInt(Tasks.GROUP),
                task.get(Tasks.TRANSIT_NS),
                task.get(Tasks.WAIT_NS),
                task.issueNs(),
                task.getInt(Tasks.ISSUE_LANE));
    }

    /** One that the device has stamped, of which nothing but the time is known. */
    static GradientTransfer stamped(int slice, int name, long startNs, long endNs) {
        return new GradientTransfer(
                slice,
                name,
                startNs,
                endNs,
                Missing.VALUE,
                DataType.UNKNOWN,
                Missing.INDEX,
                Missing.VALUE,
                Missing.VALUE,
                Missing.VALUE,
                Missing.INDEX);
    }
}
