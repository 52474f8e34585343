package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.Statistics;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * What each task of a device waits for: its launch, the task before it on its stream, and tasks of other streams.
 *
 * <p>A profile shows where a stream waits for an event, but not for which. So a collective follows the last kernel that was
 * issued before it, and a wait is for the collectives that had ended by then.
 */
final class DeviceStreams {
    /** A task that starts within this time of another's end was waiting for it. */
    private static final long HANDOVER_NS = 30_000;

    /** A longer delay is a node of its own, since it is not the device's usual one. */
    private static final long LONGEST_LAG_NS = 100_000;

    private static final long USUAL_LAG_NS = 2_000;

    /** Of more collectives that nothing has waited for, the later ones stand for the earlier: they follow them on their streams. */
    private static final int MOST_OPEN = 64;

    private enum Reason {
        STREAM,
        LAUNCH,
        EVENT
    }

    private record Need(Reason reason, int node, long endNs) {}

    private final GraphDraft draft;
    private final CaptureWork work;
    private final Map<Task, List<Need>> needs = new LinkedHashMap<>();

    private DeviceStreams(GraphDraft draft, CaptureWork work) {
        this.draft = draft;
        this.work = work;
    }

    static void add(GraphDraft draft, CaptureWork work) {
        work.tasks.forEach(task -> draft.addTask(
                task,
                task.kind == Task.Kind.KERNEL
                        ? Category.COMPUTING
                        : task.isCollective() ? Category.START_UP : Category.COPY));
        Launches.add(draft, work);
        DeviceStreams streams = new DeviceStreams(draft, work);
        streams.addOrderAndLaunches();
        streams.addProducers();
        streams.addConsumers(streams.addHandovers());
        streams.addEdges();
    }

    private void addOrderAndLaunches() {
        Map<Integer, Task> lastOfStream = new HashMap<>();
        for (Task task : work.tasks) {
            List<Need> own = new ArrayList<>(2);
            Task before = lastOfStream.put(task.lane, task);
            // A table without streams puts tasks that ran side by side on one lane.
            if (before != null && before.endNs <= task.startNs + USUAL_LAG_NS) {
                own.add(new Need(Reason.STREAM, before.endNode, before.endNs));
            }
            if (task.isLinked()) {
                own.add(new Need(Reason.LAUNCH, task.sentNode, task.sentNs));
            }
            needs.put(task, own);
        }
    }

    private void addProducers() {
        Map<Integer, Task> lastOfStream = new HashMap<>();
        for (Task task : work.byIssue()) {
            if (!task.isCollective()) {
                lastOfStream.put(task.lane, task);
            } else {
                lastOfStream.values().stream()
                        .filter(kernel -> kernel.endNs <= task.startNs)
                        .max(Comparator.comparingLong(Task::orderNs))
                        .ifPresent(kernel -> need(task, kernel));
            }
        }
    }

    /** A task that stood ready until another ended has waited for it. Returns the collectives that were so waited for. */
    private Set<Task> addHandovers() {
        Set<Task> awaited = new HashSet<>();
        PriorityQueue<Task> running = new PriorityQueue<>(Comparator.comparingLong(task -> task.endNs));
        Task ended = null;
        Task beforePause = null;
        for (Task task : work.tasks) {
            while (!running.isEmpty() && running.element().endNs <= task.startNs) {
                ended = running.remove();
            }
            beforePause = running.isEmpty() ? ended : beforePause;
            long readyNs = needsOf(task).stream().mapToLong(Need::endNs).max().orElse(Long.MIN_VALUE / 2);
            // Of a task that is not linked, nothing else explains why the device stood idle before it.
            if (ended != null
                    && ended.endNs > readyNs
                    && ((!task.isLinked() && (running.isEmpty() || needsOf(task).isEmpty()))
                            || task.startNs - ended.endNs
                                    <= Math.min(
                                            ended.endNs - readyNs,
                                            Math.max(HANDOVER_NS, (ended.endNs - readyNs) / 4)))) {
                need(task, ended);
                if (!task.isCollective()) {
                    awaited.add(ended);
                }
            } else if (!task.isLinked() && beforePause != null && beforePause.endNs > readyNs) {
                // After a pause of the whole device, every stream starts anew.
                need(task, beforePause);
            }
            running.add(task);
        }
        return awaited;
    }

    /** A collective that was done in time held nothing up, but it would if the kernels were faster. */
    private void addConsumers(Set<Task> awaited) {
        Set<Task> afterWaits = tasksAfterWaits();
        List<Task> open = new ArrayList<>();
        Set<Task> besideKernels = new HashSet<>();
        int step = Missing.INDEX;
        for (Task task : work.tasks) {
            if (task.isCollective()) {
                if (!awaited.contains(task)) {
                    open.add(task);
                }
            } else if (task.kind == Task.Kind.KERNEL || afterWaits.contains(task)) {
                boolean needsAll = task.step > step || task.copiesBack || task.phase == PhaseSpan.Phase.OPTIMIZER;
                step = Math.max(step, task.step);
                open.removeIf(collective -> {
                    boolean waits =
                            afterWaits.isEmpty() ? !besideKernels.contains(collective) : afterWaits.contains(task);
                    boolean isNeeded = collective.endNs <= task.startNs
                            && collective.orderNs() <= task.orderNs()
                            && (needsAll
                                    || (waits
                                            && !(collective.carriesGradients
                                                    && task.phase == PhaseSpan.Phase.BACKWARD)));
                    if (isNeeded) {
                        need(task, collective);
                    } else if (collective.endNs > task.startNs) {
                        besideKernels.add(collective);
                    }
                    return isNeeded;
                });
                open.subList(0, Math.max(0, open.size() - MOST_OPEN)).clear();
            }
        }
    }

    /** By the waits on the device where those are recorded, and else by the calls that make them. */
    private Set<Task> tasksAfterWaits() {
        Set<Task> after = new HashSet<>();
        Lists.groupBy(work.eventsOf(SliceMeaning.EVENT_WAIT).toList(), CaptureWork.Event::lane)
                .forEach((lane, waits) -> addNextOf(
                        waits,
                        work.tasks.stream().filter(task -> task.lane == lane).toList(),
                        task -> task.startNs,
                        after));
        if (work.eventsOf(SliceMeaning.EVENT_WAIT).findAny().isEmpty()) {
            addNextOf(work.eventsOf(SliceMeaning.EVENT_WAIT_CALL).toList(), work.byIssue(), Task::orderNs, after);
        }
        after.removeIf(Task::isCollective);
        return after;
    }

    private static void addNextOf(
            List<CaptureWork.Event> waits, List<Task> tasks, ToLongFunction<Task> timeOf, Set<Task> after) {
        long[] timesNs = tasks.stream().mapToLong(timeOf).toArray();
        waits.stream()
                .mapToInt(wait -> BinarySearch.firstAbove(
                        timesNs, timesNs.length, wait.span().startNs() - 1))
                .filter(next -> next < timesNs.length)
                .forEach(next -> after.add(tasks.get(next)));
    }

    /** The need that came last keeps its recorded lag. The others get the usual one, in case they come last in a scenario. */
    private void addEdges() {
        Map<Reason, LongArrayList> lagsNs = new EnumMap<>(Reason.class);
        needs.forEach((task, own) -> lastOf(own)
                .ifPresent(last -> lagsNs.computeIfAbsent(last.reason, unseen -> new LongArrayList())
                        .add(task.startNs - last.endNs)));
        Map<Reason, Long> usualNs = new EnumMap<>(Reason.class);
        lagsNs.forEach((reason, all) -> usualNs.put(
                reason,
                Math.min(
                        LONGEST_LAG_NS,
                        reason == Reason.STREAM
                                ? all.longStream()
                                        .sorted()
                                        .skip(all.size() / 4)
                                        .findFirst()
                                        .orElseThrow()
                                : Statistics.median(all.longStream()))));
        needs.forEach((task, own) -> {
            Need last = lastOf(own).orElse(null);
            if (last == null) {
                draft.edges.addEdge(draft.addLateStart(task.startNs, task), task.startNode);
            }
            for (Need need : own) {
                long lagNs = task.startNs - need.endNs;
                if (need.equals(last) && lagNs > LONGEST_LAG_NS) {
                    // A stream's first task may have stood behind tasks that are not replayed.
                    boolean ofHost = need.reason == Reason.LAUNCH
                            && own.stream().anyMatch(other -> other.reason == Reason.STREAM);
                    int delay = draft.nodes.add(
                            ofHost
                                    ? Category.HOST
                                    : task.isCollective() && task.isLinked() ? Category.START_UP : Category.UNKNOWN,
                            lagNs,
                            draft.capture,
                            task);
                    draft.edges.addEdge(need.node, delay);
                    draft.edges.addEdge(delay, task.startNode);
                } else {
                    draft.edges.addEdge(need.node, task.startNode, (int)
                            (need.equals(last)
                                    ? lagNs
                                    : Math.min(lagNs, usualNs.getOrDefault(need.reason, USUAL_LAG_NS))));
                }
            }
        });
    }

    private static Optional<Need> lastOf(List<Need> own) {
        return own.stream().max(Comparator.comparingLong(Need::endNs));
    }

    private void need(Task task, Task earlier) {
        needsOf(task).add(new Need(Reason.EVENT, earlier.endNode, earlier.endNs));
    }

    private List<Need> needsOf(Task task) {
        return requireNonNull(needs.get(task));
    }
}
