package dev.ridgeline.whatif.graph;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The host of a device: the framework issues each task, a queue hands it over, and a sync waits for the device. */
final class Launches {
    /** The clocks of the host and the device agree this well. */
    private static final long CLOCK_NS = 20_000;

    /** Where syncs are not recorded, a pause this long that ends this soon after the device has finished is one. */
    private static final long LEAST_WAIT_NS = 200_000;

    private static final long RETURN_NS = 300_000;

    /** A launch blocks only behind a full queue, and none is as short as this. */
    private static final int FULL_QUEUE = 256;

    private final GraphDraft draft;
    private final List<Task> byIssue;
    private final HostThread host;
    private final Deque<TimeSpan> syncs;
    /** The ends of steps and roles. The host may pause there, so the next launch does not show when a wait before them ended. */
    private final Deque<Long> returnsNs;

    private final boolean recordsSyncs;
    private final Task[] byEnd;
    private final long[] endsNs;
    private final int fullQueue;

    /** Issued, and not yet waited for. */
    private final PriorityQueue<Task> unawaited = new PriorityQueue<>(Comparator.comparingLong(task -> task.endNs));

    private long deviceBusyUntilNs = Long.MIN_VALUE / 2;

    private Launches(GraphDraft draft, CaptureWork work, List<Task> byIssue) {
        this.draft = draft;
        this.byIssue = byIssue;
        host = new HostThread(draft, work, byIssue.get(0));
        recordsSyncs = work.eventsOf(SliceMeaning.SYNC).findAny().isPresent();
        syncs = work.eventsOf(recordsSyncs ? SliceMeaning.SYNC : SliceMeaning.MAY_SYNC)
                .map(CaptureWork.Event::span)
                .collect(Collectors.toCollection(ArrayDeque::new));
        returnsNs = work.marksOfStep.values().stream()
                .flatMap(step -> Stream.ofNullable(step.marker))
                .map(TimeSpan::endNs)
                .filter(endNs -> !recordsSyncs)
                .sorted()
                .collect(Collectors.toCollection(ArrayDeque::new));
        byEnd = byIssue.stream()
                .sorted(Comparator.comparingLong(task -> task.endNs))
                .toArray(Task[]::new);
        endsNs = Stream.of(byEnd).mapToLong(task -> task.endNs).toArray();
        fullQueue = Math.max(
                FULL_QUEUE,
                IntStream.range(0, byIssue.size()).map(this::backlogAt).max().orElse(0) * 9 / 10);
    }

    /** The tasks have their nodes. Each linked one gets the node after which it can start. */
    static void add(GraphDraft draft, CaptureWork work) {
        List<Task> byIssue = work.byIssue().stream().filter(Task::isLinked).toList();
        if (!byIssue.isEmpty()) {
            Launches launches = new Launches(draft, work, byIssue);
            launches.addQueue(launches.addIssues());
        }
    }

    /** Returns the tasks that were sent into a full queue. */
    private Set<Task> addIssues() {
        Set<Task> heldBack = new HashSet<>();
        for (int index = 0; index < byIssue.size(); index++) {
            Task task = byIssue.get(index);
            while (!syncs.isEmpty() && syncs.element().startNs() < task.issueNs) {
                addSync(syncs.remove(), task);
            }
            while (!returnsNs.isEmpty() && returnsNs.element() <= task.issueNs) {
                long returnedNs = returnsNs.remove();
                if (!host.isStalledAt(deviceBusyUntilNs)) {
                    addSync(new TimeSpan(Math.min(host.nowNs(), returnedNs), returnedNs), task);
                }
            }
            if (backlogAt(index) >= fullQueue) {
                heldBack.add(task);
                endedWithin(host.nowNs(), task.issueNs)
                        .ifPresent(room -> host.waitFor(List.of(room), task.issueNs, task));
            } else if (!recordsSyncs && !host.isStalledAt(deviceBusyUntilNs)) {
                addSync(new TimeSpan(Math.min(host.nowNs(), task.issueNs), task.issueNs), task);
            }
            host.workUntil(task.issueNs, task);
            task.sentNode = host.last();
            unawaited.add(task);
            deviceBusyUntilNs = Math.max(deviceBusyUntilNs, task.endNs);
        }
        return heldBack;
    }

    /** One that another thread makes does not stop the launches. */
    private void addSync(TimeSpan sync, Task next) {
        boolean waited = deviceBusyUntilNs - sync.startNs() >= LEAST_WAIT_NS
                && deviceBusyUntilNs <= sync.endNs()
                && sync.endNs() - deviceBusyUntilNs <= RETURN_NS;
        if (sync.startNs() < host.nowNs() || sync.endNs() > next.issueNs || (!recordsSyncs && !waited)) {
            return;
        }
        Map<Integer, Task> lastOfStream = new TreeMap<>();
        while (!unawaited.isEmpty() && unawaited.element().endNs <= sync.endNs() + CLOCK_NS) {
            lastOfStream.put(unawaited.element().lane, unawaited.remove());
        }
        host.workUntil(sync.startNs(), next);
        host.waitFor(lastOfStream.values(), sync.endNs(), next);
    }

    private void addQueue(Set<Task> heldBack) {
        Task before = null;
        for (Task task : byIssue.stream()
                .filter(each -> each.sentNs > each.issueNs)
                .sorted(Comparator.comparingLong(each -> each.sentNs))
                .toList()) {
            long fromNs = before == null ? task.issueNs : Math.max(task.issueNs, before.sentNs);
            Optional<Task> room = heldBack.contains(task) ? endedWithin(fromNs, task.sentNs) : Optional.empty();
            int node = draft.nodes.add(
                    Category.HOST, task.sentNs - room.map(ended -> ended.endNs).orElse(fromNs), draft.capture, task);
            draft.edges.addEdge(task.sentNode, node);
            room.ifPresent(ended -> draft.edges.addEdge(ended.endNode, node));
            if (before != null) {
                draft.edges.addEdge(before.sentNode, node);
            }
            task.sentNode = node;
            before = task;
        }
    }

    /** How many tasks were unfinished when this one was issued. */
    private int backlogAt(int index) {
        return index - BinarySearch.firstAbove(endsNs, endsNs.length, byIssue.get(index).issueNs);
    }

    private Optional<Task> endedWithin(long fromNs, long toNs) {
        int last = BinarySearch.firstAbove(endsNs, endsNs.length, toNs - 1) - 1;
        return last >= 0 && endsNs[last] > fromNs ? Optional.of(byEnd[last]) : Optional.empty();
    }
}
