package dev.ridgeline.analysis.ranks;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * What waiting cost one rank: how much sooner it would have been done without it.
 *
 * @param forCapturedNs of the waiting for captured ranks
 * @param forAllNs of that and the unexplained waiting together
 */
public record WaitCost(long forCapturedNs, long forAllNs) {
    private static final long USUAL_START_UP_NS = 250_000;

    /** One call of the rank. Both times are 0 in a step that is not compared. */
    record Wait(CollectiveCall call, long waitingNs, long unexplainedNs) {}

    static WaitCost of(List<Wait> waits) {
        // What even the quickest collective spends beside its transfer is start-up, unless that one waits too.
        long leastNs = waits.stream()
                .mapToLong(Wait::unexplainedNs)
                .filter(ns -> ns > 0)
                .min()
                .orElse(0);
        long startUpNs = leastNs > 2 * USUAL_START_UP_NS ? USUAL_START_UP_NS : leastNs;
        ToLongFunction<Wait> all = wait -> wait.waitingNs + Math.max(0, wait.unexplainedNs - startUpNs);
        // A captured rank that comes late costs nothing if one that was not captured comes later still.
        ToLongFunction<Wait> forCaptured =
                wait -> wait.unexplainedNs - startUpNs > wait.waitingNs / 10 ? 0 : wait.waitingNs;
        long forCapturedNs = 0;
        long forAllNs = 0;
        for (List<Wait> own :
                Lists.groupBy(waits, wait -> wait.call.member().id()).values()) {
            long ofCaptureNs = savedNs(own, forCaptured);
            forCapturedNs += ofCaptureNs;
            forAllNs += startUpNs == 0 ? ofCaptureNs : savedNs(own, all);
        }
        return new WaitCost(forCapturedNs, forAllNs);
    }

    private static long savedNs(List<Wait> waits, ToLongFunction<Wait> removed) {
        if (waits.stream().mapToLong(removed).sum() == 0) {
            return 0;
        }
        StoredCapture capture = waits.get(0).call.member().open();
        if (capture.manifest().kernels() != Manifest.Kernels.WHOLE
                || requireNonNullElse(capture.manifest().counts().kernels(), 0L) == 0) {
            // Without the kernels, a step is known to be late only by its longest wait.
            return Lists.groupBy(waits, wait -> Optional.ofNullable(wait.call.step())).values().stream()
                    .mapToLong(step -> step.stream().mapToLong(removed).max().orElseThrow())
                    .sum();
        }
        Deque<Wait> pending = waits.stream()
                .sorted(Comparator.comparingLong(wait -> wait.call.startNs()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        WaitFreeReplay replay = new WaitFreeReplay();
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            boolean anyLinked = waits.stream().anyMatch(wait -> wait.call.hostNs() != wait.call.startNs());
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                while (!pending.isEmpty() && pending.element().call.startNs() < task.startNs()) {
                    replay.addCollective(pending.element().call, removed.applyAsLong(pending.remove()));
                }
                if (task.isKernel()) {
                    replay.addKernel(
                            task.startNs(),
                            task.endNs(),
                            anyLinked && !task.isLinked() ? Missing.VALUE : task.hostTimeNs());
                }
            }
        }
        pending.forEach(wait -> replay.addCollective(wait.call, removed.applyAsLong(wait)));
        return replay.savedNs();
    }
}
