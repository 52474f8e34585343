package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Communication ops, their sub-tasks, and the vendor's overlap lanes. */
final class CommunicationTables {
    private static final String OPS = "COMMUNICATION_OP";
    private static final String SUB_TASKS = "COMMUNICATION_TASK_INFO";
    private static final List<String> OVERLAP_LANES =
            List.of("Computing", "Communication", "Communication(Not Overlapped)", "Free");

    /** The numbering of element types, for a file that lacks the table. */
    private static final List<String> STANDARD_TYPES = List.of(
            "INT8", "INT16", "INT32", "FP16", "FP32", "INT64", "UINT64", "UINT8", "UINT16", "UINT32", "FP64", "BFP16",
            "INT128");

    private final ExportContext context;
    private final SourceDatabase database;
    private final BatchWriter feed;
    private final Long2ObjectMap<String> dataTypes;
    private final Long2ObjectMap<String> linkTypes;
    private final Long2ObjectMap<String> transportTypes;

    CommunicationTables(ExportContext context) throws SQLException, IOException {
        this.context = context;
        this.database = context.database;
        this.feed = context.feed;
        this.dataTypes = database.dictionary("ENUM_HCCL_DATA_TYPE", "name");
        this.linkTypes = database.dictionary("ENUM_HCCL_LINK_TYPE", "name");
        this.transportTypes = database.dictionary("ENUM_HCCL_TRANSPORT_TYPE", "name");
        for (int code = 0; code < STANDARD_TYPES.size(); code++) {
            dataTypes.putIfAbsent(code, STANDARD_TYPES.get(code));
        }
    }

    void read() throws SQLException, IOException {
        if (database.has(OPS)) {
            database.query(
                    "SELECT %s, %s"
                            .formatted(
                                    database.select(
                                            OPS,
                                            "o",
                                            "startNs",
                                            "endNs",
                                            "groupName",
                                            "opName",
                                            "connectionId",
                                            "dataType",
                                            "count",
                                            "algType",
                                            "opType",
                                            "rankSize"),
                                    deviceOfOp()),
                    this::addOp);
        }
        if (database.has(SUB_TASKS) && database.has("TASK")) {
            // In this order, or SQLite would first build an index of all tasks.
            database.query(
                    "SELECT t.startNs, t.endNs, t.deviceId, %s FROM TASK t CROSS JOIN COMMUNICATION_TASK_INFO s ON t.globalTaskId = s.globalTaskId"
                            .formatted(database.select(
                                    SUB_TASKS,
                                    "s",
                                    "groupName",
                                    "planeId",
                                    "taskType",
                                    "name",
                                    "srcRank",
                                    "dstRank",
                                    "transportType",
                                    "size",
                                    "dataType",
                                    "linkType")),
                    this::addSubTask);
        }
        // A viewer that has had the file open leaves a table of this name with other columns.
        if (database.has("OVERLAP_ANALYSIS", "deviceId")) {
            database.scan("OVERLAP_ANALYSIS", List.of("startNs", "endNs", "type", "deviceId"), this::addOverlap);
        }
    }

    /** The end of the ops' query. An old table has no device, and takes that of its tasks. */
    private String deviceOfOp() throws SQLException, IOException {
        if (database.has(OPS, "deviceId") || !database.has("TASK")) {
            return database.select(OPS, "o", "deviceId") + " FROM COMMUNICATION_OP o";
        }
        LongList devices = new LongArrayList();
        database.query(
                "SELECT DISTINCT deviceId FROM TASK WHERE deviceId IS NOT NULL LIMIT 2",
                row -> devices.add(row.number()));
        if (devices.size() == 1) {
            return devices.getLong(0) + " FROM COMMUNICATION_OP o";
        }
        return "d.deviceId FROM COMMUNICATION_OP o LEFT JOIN (SELECT connectionId, min(deviceId) AS "
                + "deviceId FROM TASK GROUP BY 1) d ON d.connectionId = o.connectionId";
    }

    private void addOp(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (!context.isTimed(startNs, endNs)) {
            return;
        }
        String group = context.string(row);
        String name = context.string(row);
        long connection = row.id();
        String dataType = dataTypes.get(row.number());
        long elements = row.number();
        feed.arguments
                .put("connection_id", connection)
                .put("data_type", dataType)
                .put("count", elements)
                .put("alg_type", context.string(row));
        String operatorType = context.string(row);
        feed.arguments.put("rank_size", row.id());
        MutableSlice op =
                feed.slice(context.lanes.collectives(row.index(), group), startNs, endNs, name, SliceKind.COLLECTIVE);
        op.correlation = connection;
        op.dataType = TensorTypesAndShapes.typeOf(dataType);
        op.bytes = op.dataType.bytesOf(elements);
        feed.addSlice();
        if (connection != Missing.VALUE) {
            feed.batch.linkLastSlice(LinkKind.ISSUE, connection, true);
        }
        feed.batch.addDetail(startNs, op.name, feed.string(operatorType), Missing.INDEX, Missing.INDEX, Missing.VALUE);
        feed.endRow();
    }

    private void addSubTask(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (context.isTimed(startNs, endNs)) {
            feed.slice(
                    context.lanes.plane(row.index(), context.string(row), Math.max(0, row.number())),
                    startNs,
                    endNs,
                    context.string(row),
                    SliceKind.SUB_TASK);
            feed.arguments
                    .put("op", context.string(row))
                    .put("src rank", row.id())
                    .put("dst rank", row.id())
                    .put("transport type", transportTypes.get(row.number()))
                    .put("size(Byte)", row.number())
                    .put("data type", dataTypes.get(row.number()))
                    .put("link type", linkTypes.get(row.number()));
            feed.addSlice();
            feed.endRow();
        }
    }

    private void addOverlap(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        long type = row.number();
        if (type >= 0 && type < OVERLAP_LANES.size() && context.isTimed(startNs, endNs)) {
            String name = OVERLAP_LANES.get((int) type);
            feed.slice(context.lanes.overlap(row.index(), name, (int) type), startNs, endNs, name, SliceKind.DERIVED);
            feed.addSlice();
            feed.endRow();
        }
    }
}
