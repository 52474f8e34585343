package dev.ridgeline.whatif.graph;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.capture.TaskTimeTotals;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.steps.StepMarks;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What one capture did in the steps that are replayed. */
final class CaptureWork {
    /** A mark of some meaning. */
    record Event(SliceMeaning meaning, TimeSpan span, int lane) {}

    private static final Set<SliceMeaning> EVENTS = EnumSet.of(
            SliceMeaning.DATA_LOADER,
            SliceMeaning.GARBAGE_COLLECTION,
            SliceMeaning.COMPILATION,
            SliceMeaning.SYNC,
            SliceMeaning.MAY_SYNC,
            SliceMeaning.EVENT_WAIT,
            SliceMeaning.EVENT_WAIT_CALL);

    final StoredRun.Member member;
    final boolean computesOnHost;

    /** In order of start. */
    final List<Task> tasks = new ArrayList<>();

    final List<Event> events = new ArrayList<>();

    /** By their places among the graph's steps. */
    final SortedMap<Integer, StepDetail> steps = new TreeMap<>();

    final SortedMap<Integer, StepMarks> marksOfStep = new TreeMap<>();

    /** @param placeOfStep by the start of its first task, each wanted step's place among the graph's */
    CaptureWork(RunAnalysis run, StoredRun.Member member, Map<Long, Integer> placeOfStep, List<RankCall> calls) {
        this.member = member;
        StoredCapture capture = member.open();
        computesOnHost = Boolean.TRUE.equals(capture.manifest().withoutDevice());
        CaptureTimeline timeline = new CaptureTimeline(capture);
        if (capture.manifest().counts().kernels() == null) {
            calls.stream()
                    .map(RankCall::call)
                    .forEach(call -> tasks.add(new Task(
                            Task.Kind.COLLECTIVE,
                            call.slice(),
                            timeline.laneOf(call.slice()).index(),
                            call.startNs(),
                            call.endNs())));
        } else {
            readTasks(run, capture, timeline, placeOfStep);
        }
        tasks.sort(Comparator.comparingLong(task -> task.startNs));
        if (!tasks.isEmpty()) {
            joinCalls(calls);
            readMarks(capture, timeline);
        }
    }

    List<Task> byIssue() {
        return tasks.stream().sorted(Comparator.comparingLong(Task::orderNs)).toList();
    }

    Stream<Event> eventsOf(SliceMeaning meaning) {
        return events.stream().filter(event -> event.meaning == meaning);
    }

    private void readTasks(
            RunAnalysis run, StoredCapture capture, CaptureTimeline timeline, Map<Long, Integer> placeOfStep) {
        Map<TaskTimeTotals, Integer> places = new HashMap<>();
        CaptureAnalysis.Result result = CaptureAnalysis.of(capture, run.optionsFor(member), (task, strings, step) -> {
            int place = step == null
                    ? Missing.INDEX
                    : places.computeIfAbsent(step, first -> placeOfStep.getOrDefault(task.startNs(), Missing.INDEX));
            if (step != null && place != Missing.INDEX) {
                int slice = task.getInt(Tasks.SLICE);
                Task own = new Task(
                        task.isKernel() ? Task.Kind.KERNEL : Task.Kind.COLLECTIVE,
                        slice,
                        timeline.laneOf(slice).index(),
                        task.startNs(),
                        task.endNs());
                own.type = task.getInt(Tasks.OPERATOR_TYPE);
                own.step = place;
                own.phase = step.phases.phaseOf(task);
                own.copiesBack = task.isUnder(SliceMeaning.COPY_BACK);
                own.issueLane = task.getInt(Tasks.ISSUE_LANE);
                if (task.isLinked()) {
                    own.setHostTimes(
                            computesOnHost && task.isKernel() ? task.startNs() : task.hostTimeNs(), task.sentNs());
                }
                tasks.add(own);
                marksOfStep.putIfAbsent(place, step.step);
            }
        });
        result.steps()
                .forEach(step -> Optional.ofNullable(step.summary().onDevice())
                        .map(span -> placeOfStep.get(span.startNs()))
                        .ifPresent(place -> steps.put(place, step)));
        Set<Integer> buckets = steps.values().stream()
                .flatMap(step -> step.buckets().stream())
                .map(Bucket::slice)
                .collect(Collectors.toSet());
        Int2IntOpenHashMap issued = new Int2IntOpenHashMap();
        for (Task task : byIssue()) {
            task.carriesGradients = task.isCollective() && buckets.contains(task.slice);
            task.ordinal = issued.addTo(task.step, 1);
        }
    }

    /** A compiled graph's calls are the device's stamps around its collectives. */
    private void joinCalls(List<RankCall> calls) {
        Map<Integer, RankCall> bySlice =
                calls.stream().collect(Collectors.toMap(call -> call.call().slice(), call -> call));
        NavigableMap<Long, RankCall> byStart = new TreeMap<>();
        calls.forEach(call -> byStart.put(call.call().startNs(), call));
        tasks.stream()
                .filter(Task::isCollective)
                .forEach(task -> task.call = bySlice.containsKey(task.slice)
                        ? bySlice.get(task.slice)
                        : Optional.ofNullable(byStart.floorEntry((task.startNs + task.endNs) >>> 1))
                                .map(Map.Entry::getValue)
                                .filter(stamp -> 2
                                                * new TimeSpan(task.startNs, task.endNs)
                                                        .overlapNs(new TimeSpan(
                                                                stamp.call().startNs(),
                                                                stamp.call().endNs()))
                                        > stamp.call().durationNs())
                                .orElse(null));
    }

    private void readMarks(StoredCapture capture, CaptureTimeline timeline) {
        TimeSpan onDevice = new TimeSpan(
                tasks.get(0).startNs,
                tasks.stream().mapToLong(task -> task.endNs).max().orElseThrow());
        long fromNs = LongStream.concat(
                        tasks.stream().mapToLong(Task::orderNs),
                        marksOfStep.values().stream()
                                .flatMap(step -> Stream.ofNullable(step.marker))
                                .mapToLong(TimeSpan::startNs))
                .min()
                .orElseThrow();
        Supplier<SliceLookup> links = new Lazy<>(() -> new SliceLookup(timeline));
        try (ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED)) {
            for (MarkCursor mark = new MarkCursor(marks);
                    mark.next() && mark.get(Marks.START_NS) < onDevice.endNs(); ) {
                TimeSpan span = mark.span();
                if (mark.kind() == SliceKind.COPY && span.startNs() >= onDevice.startNs()) {
                    tasks.add(copyOf(mark, timeline, links.get()));
                } else if (span.startNs() >= fromNs && EVENTS.contains(mark.meaning())) {
                    events.add(new Event(mark.meaning(), span, mark.getInt(Marks.LANE)));
                }
            }
        }
        tasks.sort(Comparator.comparingLong(task -> task.startNs));
    }

    private static Task copyOf(MarkCursor mark, CaptureTimeline timeline, SliceLookup links) {
        Task copy = new Task(
                Task.Kind.COPY,
                mark.getInt(Marks.SLICE),
                mark.getInt(Marks.LANE),
                mark.span().startNs(),
                mark.span().endNs());
        List<Integer> causes = Stream.of(LinkKind.ISSUE, LinkKind.LAUNCH)
                .map(kind -> links.sourceOf(copy.slice, kind))
                .filter(slice -> slice != Missing.INDEX)
                .toList();
        if (!causes.isEmpty()) {
            int last = causes.get(causes.size() - 1);
            copy.setHostTimes(
                    timeline.spanOf(causes.get(0)).startNs(),
                    timeline.kindOf(last) == SliceKind.LAUNCH
                            ? timeline.spanOf(last).endNs()
                            : Missing.VALUE);
        }
        return copy;
    }
}
