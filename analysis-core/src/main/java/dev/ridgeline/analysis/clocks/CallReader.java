package dev.ridgeline.analysis.clocks;

import dev.ridgeline.model.Collective;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.Seat;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads ranks' collectives, and gives a group one name however each rank's export spells it. */
public final class CallReader {
    /** By abbreviation, the full id that it stands for. */
    private final Map<String, String> owners = new HashMap<>();

    /** In order of end. Sends and receives are left out, since the profile does not say with whom. */
    public List<Call> read(Seat seat) {
        List<Call> calls = new ArrayList<>();
        for (StoredRun.Member member : seat.members()) {
            StoredCapture capture = member.open();
            try (Table<Tasks> tasks = capture.tasks(Access.STREAMED);
                    Table<Marks> marks = capture.marks(Access.STREAMED);
                    StringTable strings = capture.strings(Access.STREAMED)) {
                NavigableMap<Long, String> steps = new TreeMap<>();
                List<Call> stamped = readMarks(member, marks, strings, steps);
                calls.addAll(stamped.isEmpty() ? readTasks(member, tasks, strings, steps) : stamped);
            }
        }
        calls.sort(Comparator.comparingLong(Call::endNs));
        return calls;
    }

    /** Notes where steps begin, and returns the reductions that a compiled graph has stamped. */
    private static List<Call> readMarks(
            StoredRun.Member member, Table<Marks> marks, StringTable strings, NavigableMap<Long, String> steps) {
        Column meaning = marks.column(Marks.MEANING);
        Column start = marks.column(Marks.START_NS);
        Column duration = marks.column(Marks.DURATION_NS);
        Column label = marks.column(Marks.LABEL);
        Column slice = marks.column(Marks.SLICE);
        List<Call> calls = new ArrayList<>();
        for (int row = 0; row < marks.rows(); row++) {
            Meaning mark = Meaning.of(meaning.getInt(row));
            if (mark == Meaning.STEP || mark == Meaning.ITERATION) {
                steps.put(start.get(row), strings.get(label.getInt(row)));
            } else if (mark == Meaning.GRADIENT_REDUCE) {
                long startNs = start.get(row);
                calls.add(new Call(
                        new Channel("", Collective.ALL_REDUCE, Unknown.VALUE),
                        member,
                        slice.getInt(row),
                        strings.get(label.getInt(row)),
                        stepAt(steps, startNs),
                        startNs,
                        startNs + duration.get(row),
                        startNs,
                        Unknown.VALUE));
            }
        }
        return calls;
    }

    private List<Call> readTasks(
            StoredRun.Member member, Table<Tasks> tasks, StringTable strings, NavigableMap<Long, String> steps) {
        Map<Tasks, Column> columns = new EnumMap<>(Tasks.class);
        Column kinds = tasks.column(Tasks.COLLECTIVE);
        List<Call> calls = new ArrayList<>();
        for (int row = 0; row < tasks.rows(); row++) {
            Collective kind = Collective.of(kinds.getInt(row));
            if (kind == Collective.NONE || kind == Collective.SEND || kind == Collective.RECEIVE) {
                continue;
            }
            int at = row;
            ToLongFunction<Tasks> field =
                    name -> columns.computeIfAbsent(name, tasks::column).get(at);
            ToIntFunction<Tasks> index =
                    name -> columns.computeIfAbsent(name, tasks::column).getInt(at);
            long startNs = field.applyAsLong(Tasks.START_NS);
            long hostNs = LongStream.of(field.applyAsLong(Tasks.ISSUE_NS), field.applyAsLong(Tasks.LAUNCH_NS))
                    .filter(timeNs -> timeNs != Unknown.VALUE)
                    .findFirst()
                    .orElse(startNs);
            boolean uneven = kind == Collective.ALL_TO_ALL || kind == Collective.SEND_RECEIVE;
            Channel channel = new Channel(
                    groupOf(strings.find(index.applyAsInt(Tasks.GROUP))),
                    kind,
                    uneven ? Unknown.VALUE : field.applyAsLong(Tasks.BYTES));
            String stated = strings.find(index.applyAsInt(Tasks.STATED_STEP));
            calls.add(new Call(
                    channel,
                    member,
                    index.applyAsInt(Tasks.SLICE),
                    strings.get(index.applyAsInt(Tasks.NAME)),
                    steps.isEmpty() ? stated : stepAt(steps, hostNs),
                    startNs,
                    startNs + field.applyAsLong(Tasks.DURATION_NS),
                    hostNs,
                    field.applyAsLong(Tasks.TRANSIT_NS)));
        }
        return calls;
    }

    private String groupOf(@Nullable String id) {
        if (id == null) {
            return "";
        }
        String abbreviation = CommunicationGroup.abbreviated(id);
        return id.equals(abbreviation)
                        || owners.computeIfAbsent(abbreviation, unseen -> id).equals(id)
                ? abbreviation
                : id;
    }

    private static @Nullable String stepAt(NavigableMap<Long, String> steps, long timeNs) {
        Map.Entry<Long, String> step = steps.floorEntry(timeNs);
        return step == null ? null : step.getValue();
    }
}
