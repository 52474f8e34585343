package dev.ridgeline.analysis.collectives;

import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads ranks' collectives, sends and receives. */
public final class CollectiveReader {
    final GroupKeys groups = new GroupKeys();

    /** In order of end.  */
    public List<CollectiveCall> read(RankCaptures rankCaptures) {
        List<CollectiveCall> calls = new ArrayList<>();
        for (StoredRun.Member member : rankCaptures.members()) {
            StoredCapture capture = member.open();
            try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED);
                    ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED);
                    StringTable strings = capture.strings(AccessMode.STREAMED)) {
                NavigableMap<Long, String> steps = new TreeMap<>();
                List<CollectiveCall> stamped = readMarks(member, marks, strings, steps);
                calls.addAll(
                        stamped.isEmpty()
                                ? readTasks(member, new TaskCursor(tasks, capture), strings, steps, capture.manifest())
                                : stamped);
            }
        }
        calls.sort(Comparator.comparingLong(CollectiveCall::endNs));
        return calls;
    }

    /** Notes where steps begin, and returns the reductions that a compiled graph has stamped. */
    private static List<CollectiveCall> readMarks(
            StoredRun.Member member, ArrowTable<Marks> marks, StringTable strings, NavigableMap<Long, String> steps) {
        List<CollectiveCall> calls = new ArrayList<>();
        for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
            if (mark.meaning() == SliceMeaning.STEP || mark.meaning() == SliceMeaning.ITERATION) {
                steps.put(mark.get(Marks.START_NS), strings.get(mark.getInt(Marks.LABEL)));
            } else if (mark.meaning() == SliceMeaning.GRADIENT_REDUCE) {
                TimeSpan span = mark.span();
                calls.add(new CollectiveCall(
                        new CollectiveKey(new GroupKey("", null), CollectiveKind.ALL_REDUCE, Missing.VALUE),
                        member,
                        mark.getInt(Marks.SLICE),
                        strings.get(mark.getInt(Marks.LABEL)),
                        stepAt(steps, span.startNs()),
                        span.startNs(),
                        span.endNs(),
                        span.startNs(),
                        Missing.VALUE,
                        CollectiveCall.Volume.UNKNOWN,
                        Missing.INDEX));
            }
        }
        return calls;
    }

    private List<CollectiveCall> readTasks(
            StoredRun.Member member,
            TaskCursor task,
            StringTable strings,
            NavigableMap<Long, String> steps,
            Manifest manifest) {
        Map<Integer, GroupKey> keyOfGroup = new HashMap<>();
        List<CollectiveCall> calls = new ArrayList<>();
        StatedPeers peers = new StatedPeers(member);
        boolean anyLinked = false;
        while (task.next()) {
            if (!anyLinked && task.isLinked()) {
                anyLinked = true;
                calls.replaceAll(CollectiveCall::sentBeforeTheRecording);
            }
            CollectiveKind kind = task.collective();
            if (kind == CollectiveKind.NONE) {
                continue;
            }
            boolean uneven = kind == CollectiveKind.ALL_TO_ALL || kind.isPointToPoint();
            CollectiveKey key = new CollectiveKey(
                    keyOfGroup.computeIfAbsent(
                            task.getInt(Tasks.GROUP), id -> groups.keyOf(strings.find(id), manifest)),
                    kind,
                    uneven ? Missing.VALUE : task.get(Tasks.BYTES));
            int slice = task.getInt(Tasks.SLICE);
            String name = strings.get(task.getInt(Tasks.NAME));
            calls.add(new CollectiveCall(
                    key,
                    member,
                    slice,
                    name,
                    steps.isEmpty() ? strings.find(task.getInt(Tasks.STATED_STEP)) : stepAt(steps, task.hostTimeNs()),
                    task.startNs(),
                    task.endNs(),
                    task.hostTimeNs(),
                    Math.min(task.get(Tasks.TRANSIT_NS), task.get(Tasks.DURATION_NS)),
                    new CollectiveCall.Volume(
                            task.get(Tasks.BYTES),
                            kind == CollectiveKind.ALL_GATHER || task.meaning() == SliceMeaning.COUNTS_SHARD,
                            task.get(Tasks.WIRE_BYTES)),
                    kind.isPointToPoint() ? peers.of(slice, name) : Missing.INDEX));
        }
        return calls;
    }

    private static @Nullable String stepAt(NavigableMap<Long, String> steps, long timeNs) {
        Map.Entry<Long, String> step = steps.floorEntry(timeNs);
        return step == null ? null : step.getValue();
    }
}
