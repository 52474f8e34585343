package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A rank's host as one chain of work. PyTorch's threads take turns, so they share it. Waiting is taken out of the chain,
 * and comes back as dependencies.
 */
final class HostThread {
    private static final Map<SliceMeaning, Category> STALLS = Map.of(
            SliceMeaning.DATA_LOADER,
            Category.DATA_LOADER,
            SliceMeaning.GARBAGE_COLLECTION,
            Category.GARBAGE_COLLECTION,
            SliceMeaning.COMPILATION,
            Category.COMPILATION);

    private final GraphDraft draft;
    private final Deque<CaptureWork.Event> stalls;

    /** From the end of one role's call to the start of the next, with what that call is on every rank. */
    private final Deque<Map.Entry<TimeSpan, Object>> driverWaits = new ArrayDeque<>();

    private long nowNs;
    private int last;

    HostThread(GraphDraft draft, CaptureWork work, Task first) {
        this.draft = draft;

        stalls = work.events.stream()
                .filter(event -> STALLS.containsKey(event.meaning()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        // The first step also begins with its data loader.
        nowNs = Math.min(
                first.orderNs(),
                stalls.isEmpty() ? Long.MAX_VALUE : stalls.element().span().startNs());
        last = draft.addLateStart(nowNs, first);
        Map<String, Integer> calls = new HashMap<>();
        TimeSpan before = null;
        for (Map.Entry<Integer, StepMarks> step : work.marksOfStep.entrySet()) {
            TimeSpan marker = step.getValue().marker;
            if (step.getValue().startsRole && marker != null && before != null && before.endNs() <= marker.startNs()) {
                String role = String.valueOf(requireNonNull(work.steps.get(step.getKey()))
                        .summary()
                        .id()
                        .role());
                driverWaits.add(Map.entry(
                        new TimeSpan(/* startNs= */ before.endNs(), /* endNs= */ marker.startNs()),
                        List.of(role, calls.merge(role, 1, Integer::sum))));
            }
            before = marker;
        }
    }

    long nowNs() {
        return nowNs;
    }

    int last() {
        return last;
    }

    /** Whether something known fills the time around then, such as the data loader. */
    boolean isStalledAt(long timeNs) {
        return stalls.stream()
                .takeWhile(stall -> stall.span().startNs() <= timeNs)
                .anyMatch(stall -> stall.span().contains(timeNs));
    }

    /** Adds the work up to that time. */
    void workUntil(long timeNs, Task next) {
        while (!driverWaits.isEmpty() && driverWaits.element().getKey().endNs() <= timeNs) {
            Map.Entry<TimeSpan, Object> wait = driverWaits.remove();
            if (wait.getKey().startNs() >= nowNs) {
                addWork(wait.getKey().startNs(), next);
                int called = draft.nodes.add(Category.BETWEEN_ROLES, 0, draft.capture, null);
                draft.meetings.addRoleCall(wait.getValue(), last, called, wait.getKey());
                last = called;
                nowNs = wait.getKey().endNs();
            }
        }
        addWork(timeNs, next);
    }

    /** From now on it waits for the tasks, and then needs the rest of the time until it goes on. */
    void waitFor(Collection<Task> tasks, long resumedNs, Task next) {
        nowNs = Math.max(
                nowNs,
                Math.min(
                        resumedNs,
                        tasks.stream().mapToLong(task -> task.endNs).max().orElse(nowNs)));
        append(Category.HOST, Math.max(nowNs, resumedNs), next);
        tasks.forEach(task -> draft.edges.addEdge(task.endNode, last));
    }

    /** An operator that runs on the host is a piece of the chain itself. */
    void run(Task operator) {
        long startNs = Math.max(nowNs, operator.startNs);
        nowNs = Math.max(startNs, operator.endNs);
        operator.startNode = draft.nodes.addTask(Category.COMPUTING, nowNs - startNs, draft.capture, operator);
        operator.endNode = operator.startNode;
        link(operator.startNode, startNs);
    }

    private void addWork(long untilNs, Task next) {
        while (nowNs < untilNs) {
            CaptureWork.Event stall = stalls.peek();
            if (stall == null || stall.span().startNs() > nowNs) {
                append(
                        Category.HOST,
                        stall == null ? untilNs : Math.min(untilNs, stall.span().startNs()),
                        next);
            } else if (stall.span().endNs() > nowNs) {
                append(
                        requireNonNull(STALLS.get(stall.meaning())),
                        Math.min(untilNs, stall.span().endNs()),
                        next);
            } else {
                stalls.remove();
            }
        }
    }

    private void append(Category category, long endNs, Task next) {
        link(draft.nodes.add(category, endNs - nowNs, draft.capture, next), nowNs);
        nowNs = endNs;
    }

    private void link(int node, long startNs) {
        draft.nodes.setOnHostThread(node, startNs);
        draft.edges.addEdge(last, node);
        last = node;
    }
}
