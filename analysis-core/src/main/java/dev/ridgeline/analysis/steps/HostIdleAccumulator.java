package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the gaps before a step's tasks that the host caused. */
public final class HostIdleAccumulator {
    private static final int KEPT = 3;

    private final List<HostBoundIdle.Gap> largest = new ArrayList<>();
    private long totalNs;
    private boolean linked;

    public void add(TaskCursor task, long freeSinceNs) {
        long sentNs = task.sentNs();
        linked |= sentNs != Missing.VALUE;
        long gapNs = task.startNs() - freeSinceNs;
        if (freeSinceNs == Missing.VALUE || sentNs <= freeSinceNs || gapNs <= 0) {
            return;
        }
        // Once a task is sent, the device takes its own time to start it.
        totalNs += Math.min(gapNs, sentNs - freeSinceNs);
        if (largest.size() < KEPT || gapNs > largest.get(KEPT - 1).span().durationNs()) {
            largest.add(
                    new HostBoundIdle.Gap(new TimeSpan(freeSinceNs, task.startNs()), task.getInt(Tasks.ISSUE_LANE)));
            largest.sort(Comparator.comparingLong(gap -> -gap.span().durationNs()));
            largest.subList(Math.min(KEPT, largest.size()), largest.size()).clear();
        }
    }

    public @Nullable HostBoundIdle summary() {
        return linked ? new HostBoundIdle(totalNs, List.copyOf(largest)) : null;
    }
}
