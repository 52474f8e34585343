package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** CANN's runtime calls, mstx ranges and Python's garbage collections. */
final class HostTables {
    /** The connection of a range that has no twin on the device. */
    private static final long NO_TWIN = 4_000_000_000L;

    private static final List<String> RANGE_TYPES = List.of("marker", "push/pop", "start/end", "marker_ex");

    /** What the text export puts before a call's name, by level. */
    private static final Map<String, String> PREFIXES = Map.of(
            "acl",
            "AscendCL@",
            "runtime",
            "Runtime@",
            "node",
            "Node@",
            "model",
            "Model@",
            "hccl",
            "Hccl@",
            "communication",
            "Communication@");

    private final ExportContext context;
    private final BatchWriter feed;
    private final Long2ObjectMap<String> levels;
    private final Map<String, Map<String, String>> namesOfLevel = new HashMap<>();

    HostTables(ExportContext context) throws SQLException, IOException {
        this.context = context;
        this.feed = context.feed;
        this.levels = context.database.dictionary("ENUM_API_TYPE", "name");
    }

    void read() throws SQLException, IOException {
        context.database.scan(
                "CANN_API", List.of("startNs", "endNs", "globalTid", "type", "name", "connectionId"), this::addCall);
        context.database.scan(
                "MSTX_EVENTS",
                List.of("startNs", "endNs", "globalTid", "message", "eventType", "domainId", "connectionId"),
                this::addRange);
        context.database.scan("GC_RECORD", List.of("startNs", "endNs"), this::addCollection);
    }

    private void addCall(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (context.isTimed(startNs, endNs)) {
            LaneKey lane = context.lanes.runtimeThread(ExportContext.threadOf(row.number()));
            String level = levels.get(row.number());
            MutableSlice call = feed.slice(lane, startNs, endNs, nameOf(level, context.string(row)), SliceKind.LAUNCH);
            call.correlation = row.id();
            feed.arguments.put("level", level).put("connection_id", call.correlation);
            feed.addSlice();
            feed.endRow();
        }
    }

    private String nameOf(String level, String call) {
        Map<String, String> names = namesOfLevel.computeIfAbsent(level, unseen -> new HashMap<>());
        String name = names.get(call);
        return name != null ? name : names.computeIfAbsent(call, PREFIXES.getOrDefault(level, "")::concat);
    }

    private void addRange(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        // A mark has no end.
        long endNs = Math.max(startNs, row.time());
        if (context.isTimed(startNs, endNs)) {
            MutableSlice range = feed.slice(
                    context.lanes.rangeThread(ExportContext.threadOf(row.number())),
                    startNs,
                    endNs,
                    context.string(row),
                    SliceKind.RANGE);
            long type = row.number();
            String domain = context.string(row);
            range.taskType = feed.string(domain);
            feed.arguments
                    .put("event_type", type >= 0 && type < RANGE_TYPES.size() ? RANGE_TYPES.get((int) type) : null)
                    .put("domain", domain);
            feed.addSlice();
            long connection = row.id();
            if (connection != Missing.VALUE && connection != NO_TWIN) {
                feed.batch.linkLastSlice(LinkKind.RANGE_TWIN, connection, false);
            }
            feed.endRow();
        }
    }

    private void addCollection(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (context.isTimed(startNs, endNs)) {
            feed.slice(context.lanes.frameworkLane("Python GC"), startNs, endNs, "GC", SliceKind.OTHER);
            feed.addSlice();
            feed.endRow();
        }
    }
}
