package dev.ridgeline.analysis;

import dev.ridgeline.model.Meaning;
import org.jspecify.annotations.Nullable;

/** Adds up the step table's columns for one step. */
final class DeviceTime {
    final Coverage kernels = new Coverage();
    final Coverage all = new Coverage();

    private final Coverage communication = new Coverage();
    private long bubbleNs;

    void add(TaskCursor task) {
        long startNs = task.startNs();
        long endNs = task.endNs();
        all.add(startNs, endNs);
        if (task.isKernel()) {
            kernels.add(startNs, endNs);
        } else {
            communication.add(startNs, endNs);
            bubbleNs += task.meaning() == Meaning.BUBBLE ? endNs - startNs : 0;
        }
    }

    StepFigures figures(@Nullable Long preparingNs, @Nullable Long gapNs) {
        long spanNs = all.lastNs() - all.firstNs();
        long notOverlappedNs = all.lengthNs() - kernels.lengthNs();
        return new StepFigures(
                kernels.lengthNs(),
                communication.lengthNs(),
                notOverlappedNs,
                communication.lengthNs() - notOverlappedNs,
                spanNs - all.lengthNs(),
                spanNs - bubbleNs,
                bubbleNs,
                preparingNs,
                gapNs,
                false);
    }
}
