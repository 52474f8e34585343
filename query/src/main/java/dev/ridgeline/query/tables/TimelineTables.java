package dev.ridgeline.query.tables;

import static dev.ridgeline.query.tables.SqlColumn.number;
import static dev.ridgeline.query.tables.SqlColumn.text;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.MemoryBlocks;
import dev.ridgeline.store.tables.MemoryCurve;
import dev.ridgeline.store.tables.Samples;
import dev.ridgeline.store.tables.Slices;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceRow;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The captures, and their slices, links, counters and memory records. */
final class TimelineTables {

    static final StoredTable CAPTURES = new StoredTable(
            "captures",
            0,
            List.of(
                    number(
                            "device",
                            "device",
                            reader -> StoredTable.constant(
                                    reader.capture.stored.manifest().device())),
                    text("role", "folder_role", reader -> row -> reader.capture.member.role()),
                    text(
                            "format",
                            "format",
                            reader -> row ->
                                    reader.capture.stored.manifest().source().format()),
                    text(
                            "path",
                            "path",
                            reader -> row ->
                                    reader.capture.stored.manifest().source().path()),
                    number("clock_offset_ns", "clock_offset", reader -> row -> reader.capture.member.clockOffsetNs())),
            (capture, filter) -> Stream.of(new StoredTable.Stretch(0, 1, Map.of())),
            reader -> row -> true);

    static final StoredTable SLICES = new StoredTable(
            "slices",
            1,
            List.of(
                    number("id", "id", reader -> reader.capture::idOf),
                    number(
                            "parent_id",
                            "parent",
                            reader -> idsIn(
                                    reader, reader.table(CaptureTable.SLICES).column(Slices.PARENT))),
                    text(
                            "process",
                            "process",
                            reader -> row ->
                                    reader.capture.timeline.get().laneOf(row).process()),
                    text(
                            "lane",
                            "lane",
                            reader -> row ->
                                    reader.capture.timeline.get().laneOf(row).name()),
                    text("name", "name", reader -> {
                        ArrowColumn names = reader.table(CaptureTable.SLICES).column(Slices.NAME);
                        return row -> reader.text(names.getInt(row));
                    }),
                    text("kind", "slice_kind", reader -> reader.capture.timeline.get()::kindOf),
                    text(
                            "step",
                            "step",
                            reader -> row ->
                                    reader.capture.steps.get().ofSlice(row).step()),
                    number(
                            "start_ns",
                            "start",
                            reader -> positionsIn(
                                    reader, reader.table(CaptureTable.SLICES).column(Slices.START_NS))),
                    number(
                            "duration_ns",
                            "duration",
                            reader -> reader.table(CaptureTable.SLICES).column(Slices.DURATION_NS)::get),
                    number("end_ns", "end", TimelineTables::endsOfSlices),
                    number(
                            "self_ns",
                            "self",
                            reader -> reader.table(CaptureTable.SLICES).column(Slices.SELF_NS)::get),
                    SqlColumn.of("args", SqlType.JSON, "args", reader -> reader::argumentsOf)),
            (capture, filter) -> filter == RowFilter.ALL
                    ? Stream.of(new StoredTable.Stretch(
                            0,
                            capture.stored
                                    .open(CaptureTable.SLICES, AccessMode.MAPPED)
                                    .rows(),
                            Map.of()))
                    : capture.timeline.get().lanes.stream()
                            .flatMap(lane -> lane.rows().stream())
                            .sorted(Comparator.comparingInt(SliceRow::first))
                            .map(row -> new StoredTable.Stretch(
                                    row.first(), row.end(), Map.of("start_ns", row::startNs, "end_ns", row::endNs))),
            reader -> reader.capture.run.choosesSteps()
                    ? row -> reader.capture.steps.get().ofSlice(row).isChosen()
                    : row -> true);

    static final StoredTable LINKS = new StoredTable(
            "links",
            0.25,
            List.of(
                    number(
                            "from_id",
                            "from",
                            reader -> idsIn(
                                    reader, reader.table(CaptureTable.LINKS).column(Links.SLICE))),
                    number(
                            "to_id",
                            "to",
                            reader -> idsIn(
                                    reader, reader.table(CaptureTable.LINKS).column(Links.OTHER))),
                    text("kind", "link_kind", reader -> {
                        ArrowColumn kinds = reader.table(CaptureTable.LINKS).column(Links.KIND);
                        return row -> LinkKind.of(kinds.getInt(row));
                    })),
            (capture, filter) -> Stream.of(new StoredTable.Stretch(
                    0,
                    capture.stored.open(CaptureTable.LINKS, AccessMode.MAPPED).rows(),
                    Map.of())),
            reader -> {
                ArrowColumn outgoing = reader.table(CaptureTable.LINKS).column(Links.OUTGOING);
                return row -> outgoing.getInt(row) != 0;
            });

    static final StoredTable COUNTERS = new StoredTable(
            "counters",
            0.25,
            List.of(
                    text("process", "process", reader -> ofCounters(reader, Lane::process)),
                    text("name", "counter", reader -> ofCounters(reader, Lane::name)),
                    number(
                            "time_ns",
                            "time",
                            reader -> positionsIn(
                                    reader, reader.table(CaptureTable.SAMPLES).column(Samples.TIME_NS))),
                    SqlColumn.of(
                            "value",
                            SqlType.DOUBLE,
                            "value",
                            reader -> reader.table(CaptureTable.SAMPLES).column(Samples.VALUE)::getDouble)),
            (capture, filter) -> capture.timeline.get().lanes.stream()
                    .flatMap(lane -> Stream.ofNullable(lane.counter()))
                    .map(series ->
                            new StoredTable.Stretch(series.first, series.end, Map.of("time_ns", series::timeNs))),
            reader -> row -> true);

    static final StoredTable MEMORY_BLOCKS = new StoredTable(
            "memory_blocks",
            0.25,
            List.of(
                    text("name", "allocator", reader -> reader.memory.get().blocks::nameOf),
                    number(
                            "op_id",
                            "op_id",
                            reader -> row -> reader.capture.idOf(
                                    reader.memory.get().blocks.opOf(row))),
                    text(
                            "step",
                            "step",
                            reader -> row -> reader.capture
                                    .steps
                                    .get()
                                    .onHostAt(reader.memory.get().blocks.allocatedNs(row))
                                    .step()),
                    number(
                            "bytes",
                            "size",
                            reader -> reader.table(CaptureTable.MEMORY_BLOCKS).column(MemoryBlocks.BYTES)::get),
                    number(
                            "allocated_ns",
                            "allocated_at",
                            reader -> positionsIn(
                                    reader,
                                    reader.table(CaptureTable.MEMORY_BLOCKS).column(MemoryBlocks.ALLOCATED_NS))),
                    number(
                            "released_ns",
                            "released_at",
                            reader -> positionsIn(
                                    reader,
                                    reader.table(CaptureTable.MEMORY_BLOCKS).column(MemoryBlocks.RELEASED_NS)))),
            (capture, filter) ->
                    StoredTable.allOf(capture, CaptureTable.MEMORY_BLOCKS, "allocated_ns", MemoryBlocks.ALLOCATED_NS),
            reader -> reader.capture.run.choosesSteps()
                    ? row -> reader.capture
                            .steps
                            .get()
                            .onHostAt(reader.memory.get().blocks.allocatedNs(row))
                            .isChosen()
                    : row -> true);

    static final StoredTable MEMORY_CURVE = new StoredTable(
            "memory_curve",
            0.25,
            List.of(
                    number(
                            "time_ns",
                            "time",
                            reader -> positionsIn(
                                    reader,
                                    reader.table(CaptureTable.MEMORY_CURVE).column(MemoryCurve.TIME_NS))),
                    number(
                            "allocated_bytes",
                            "allocated",
                            reader -> reader.table(CaptureTable.MEMORY_CURVE).column(MemoryCurve.ALLOCATED_BYTES)::get),
                    number(
                            "reserved_bytes",
                            "reserved",
                            reader -> reader.table(CaptureTable.MEMORY_CURVE).column(MemoryCurve.RESERVED_BYTES)::get)),
            (capture, filter) -> StoredTable.allOf(capture, CaptureTable.MEMORY_CURVE, "time_ns", MemoryCurve.TIME_NS),
            reader -> row -> true);

    private TimelineTables() {}

    static SqlColumn.Numbers positionsIn(CaptureReader reader, ArrowColumn times) {
        long shiftNs = reader.capture.shiftNs;
        return row -> {
            long timeNs = times.get(row);
            return timeNs == Missing.VALUE ? timeNs : timeNs + shiftNs;
        };
    }

    private static SqlColumn.Numbers idsIn(CaptureReader reader, ArrowColumn slices) {
        return row -> reader.capture.idOf(slices.getInt(row));
    }

    private static SqlColumn.Numbers endsOfSlices(CaptureReader reader) {
        SqlColumn.Numbers starts =
                positionsIn(reader, reader.table(CaptureTable.SLICES).column(Slices.START_NS));
        ArrowColumn durations = reader.table(CaptureTable.SLICES).column(Slices.DURATION_NS);
        return row -> starts.at(row) + durations.get(row);
    }

    private static SqlColumn.Values ofCounters(CaptureReader reader, Function<Lane, String> part) {
        NavigableMap<Integer, String> byFirstSample = new TreeMap<>();
        reader.capture
                .timeline
                .get()
                .lanes
                .forEach(lane -> Optional.ofNullable(lane.counter())
                        .filter(series -> series.end > series.first)
                        .ifPresent(series -> byFirstSample.put(series.first, part.apply(lane))));
        return row -> byFirstSample.floorEntry(row).getValue();
    }
}
