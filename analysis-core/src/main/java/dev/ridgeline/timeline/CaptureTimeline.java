package dev.ridgeline.timeline;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.LaneRows;
import dev.ridgeline.store.tables.Lanes;
import dev.ridgeline.store.tables.Slices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A capture's lanes and slices, mapped into memory. Times are as recorded. It keeps no file open. */
public final class CaptureTimeline {
    final StoredCapture capture;
    final StringTable strings;
    final ArrowColumn start;
    final ArrowColumn duration;
    final ArrowColumn self;
    final ArrowColumn name;
    final ArrowColumn parent;
    final ArrowColumn kind;
    private final ArrowColumn meaning;
    final ArrowColumn arguments;

    private final ZoomIndex groups;
    public final int sliceCount;

    private final ArrowColumn rowLane;
    private final ArrowColumn rowFirst;
    private final int rowCount;
    public final List<Lane> lanes = new ArrayList<>();
    private final List<SliceRow> allRows = new ArrayList<>();

    private final IntFunction<@Nullable CollectiveKind> mapped;

    public CaptureTimeline(StoredCapture capture) {
        this.capture = capture;
        mapped = capture.mappedKinds();
        strings = capture.strings(AccessMode.MAPPED);
        ArrowTable<Slices> slices = capture.open(CaptureTable.SLICES, AccessMode.MAPPED);
        start = slices.column(Slices.START_NS);
        duration = slices.column(Slices.DURATION_NS);
        sliceCount = slices.rows();
        groups = new ZoomIndex(capture.open(CaptureTable.SLICE_GROUPS, AccessMode.MAPPED), sliceCount);
        self = slices.column(Slices.SELF_NS);
        name = slices.column(Slices.NAME);
        parent = slices.column(Slices.PARENT);
        kind = slices.column(Slices.KIND);
        meaning = slices.column(Slices.MEANING);
        arguments = slices.column(Slices.ARGUMENTS);
        ArrowTable<LaneRows> rows = capture.open(CaptureTable.ROWS, AccessMode.MAPPED);
        rowLane = rows.column(LaneRows.LANE);
        rowFirst = rows.column(LaneRows.FIRST_SLICE);
        rowCount = rows.rows();
        readLanes(rows.column(LaneRows.SLICE_COUNT));
    }

    /** The rows of all lanes, in the order of their slices' ids. */
    List<SliceRow> rows() {
        return allRows;
    }

    public Lane laneOf(int slice) {
        return lanes.get(rowLane.getInt(rowFirst.firstAtLeast(slice + 1L, 0, rowCount) - 1));
    }

    public TimeSpan spanOf(int slice) {
        return new TimeSpan(start.get(slice), start.get(slice) + duration.get(slice));
    }

    public long startOf(int slice) {
        return start.get(slice);
    }

    /** Its row's place in its lane, from the top. */
    public int depthOf(int slice) {
        int row = rowFirst.firstAtLeast(slice + 1L, 0, rowCount) - 1;
        return laneOf(slice).rows().indexOf(allRows.get(row));
    }

    /** {@link Missing#INDEX} if it has none. */
    public int parentOf(int slice) {
        return parent.getInt(slice);
    }

    public long selfNsOf(int slice) {
        return self.get(slice);
    }

    public String nameOf(int slice) {
        return strings.get(name.getInt(slice));
    }

    /** Equal for slices of one name in this capture. */
    public int nameIdOf(int slice) {
        return name.getInt(slice);
    }

    public String name(int nameId) {
        return strings.get(nameId);
    }

    public int nameCount() {
        return strings.size();
    }

    public SliceMeaning meaningOf(int slice) {
        return SliceMeaning.of(meaning.getInt(slice));
    }

    public SliceKind kindOf(int slice) {
        SliceKind stored = SliceKind.of(kind.getInt(slice));
        CollectiveKind usersWord =
                stored == SliceKind.KERNEL || stored == SliceKind.COLLECTIVE ? mapped.apply(name.getInt(slice)) : null;
        return usersWord == null ? stored : usersWord == CollectiveKind.NONE ? SliceKind.KERNEL : SliceKind.COLLECTIVE;
    }

    private void readLanes(ArrowColumn rowLength) {
        CounterSeries.Columns samples = CounterSeries.Columns.of(capture);
        try (ArrowTable<Lanes> table = capture.open(CaptureTable.LANES, AccessMode.STREAMED)) {
            ArrowColumn process = table.column(Lanes.PROCESS);
            ArrowColumn title = table.column(Lanes.NAME);
            ArrowColumn roles = table.column(Lanes.ROLE);
            ArrowColumn firsts = table.column(Lanes.FIRST);
            ArrowColumn counts = table.column(Lanes.COUNT);
            for (int lane = 0; lane < table.rows(); lane++) {
                LaneRole role = LaneRole.of(roles.getInt(lane));
                int first = firsts.getInt(lane);
                int count = counts.getInt(lane);
                boolean isCounter = role == LaneRole.COUNTER;
                List<SliceRow> rows = IntStream.range(first, isCounter ? first : first + count)
                        .<SliceRow>mapToObj(row ->
                                new StoredRow(rowFirst.getInt(row), rowFirst.getInt(row) + rowLength.getInt(row)))
                        .toList();
                lanes.add(new Lane(
                        lane,
                        strings.get(process.getInt(lane)),
                        strings.get(title.getInt(lane)),
                        role,
                        rows,
                        isCounter ? new CounterSeries(samples, first, count) : null));
                allRows.addAll(rows);
            }
        }
        allRows.sort(Comparator.comparingInt(SliceRow::first));
    }

    /** Its slices are numbered by their ids in the capture. */
    private final class StoredRow implements SliceRow {
        private final int first;
        private final int end;

        StoredRow(int first, int end) {
            this.first = first;
            this.end = end;
        }

        @Override
        public int first() {
            return first;
        }

        @Override
        public int end() {
            return end;
        }

        @Override
        public long startNs(int slice) {
            return start.get(slice);
        }

        @Override
        public long durationNs(int slice) {
            return duration.get(slice);
        }

        @Override
        public int nameOf(int slice) {
            return name.getInt(slice);
        }

        @Override
        public ZoomIndex groups() {
            return groups;
        }
    }
}
