package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks on the device's streams. A kernel is a task that has compute info; its own type would not tell. */
final class TaskTables {
    private static final String KERNELS = "COMPUTE_TASK_INFO";
    private static final String[] TASK_COLUMNS = {
        "startNs", "endNs", "deviceId", "streamId", "taskId", "modelId", "connectionId"
    };
    /** The counters of so many kernels are in memory at a time. */
    private static final int KERNELS_PER_PIECE = 200_000;

    private static final int COUNTERS_PER_BLOCK = 20_000;
    private static final String RANGE_TWIN_TYPE = "MsTx";

    private final ExportContext context;
    private final SourceDatabase database;
    private final BatchWriter feed;
    private final Long2ObjectMap<String> rangeNames = new Long2ObjectOpenHashMap<>();

    TaskTables(ExportContext context) {
        this.context = context;
        this.database = context.database;
        this.feed = context.feed;
    }

    void read() throws SQLException, IOException {
        if (!database.has("TASK")) {
            return;
        }
        if (database.has(KERNELS)) {
            readKernels();
        }
        database.scan(
                "MSTX_EVENTS",
                List.of("connectionId", "message"),
                row -> rangeNames.put(row.id(), context.string(row)));
        database.query(otherTasksQuery(), this::addOtherTask);
    }

    private void readKernels() throws SQLException, IOException {
        String query =
                "SELECT %s, %s, %s, k.globalTaskId FROM TASK t JOIN COMPUTE_TASK_INFO k ON k.globalTaskId = t.globalTaskId"
                        .formatted(
                                database.select("TASK", "t", TASK_COLUMNS),
                                database.select(
                                        KERNELS,
                                        "k",
                                        "name",
                                        "opType",
                                        "inputShapes",
                                        "taskType",
                                        "inputDataTypes",
                                        "inputFormats",
                                        "outputShapes",
                                        "outputDataTypes",
                                        "outputFormats",
                                        columnAmong("blockNum", "blockDim", "block_dim"),
                                        columnAmong("mixBlockNum", "mixBlockDim"),
                                        "opState",
                                        "hf32Eligible",
                                        "attrInfo"),
                                database.select("TASK", "t", "contextId"));
        List<IdRange> pieces = database.has(CounterRows.TABLE)
                ? database.piecesOf(KERNELS, "globalTaskId", KERNELS_PER_PIECE)
                : List.of(IdRange.ALL);
        CounterRows values = new CounterRows(database, pieces.size() > 1 ? COUNTERS_PER_BLOCK : 0);
        for (IdRange tasks : pieces) {
            KernelCounters counters = new KernelCounters(context, values, tasks);
            database.query(
                    pieces.size() == 1
                            ? query
                            : query + " WHERE t.globalTaskId BETWEEN " + tasks.first() + " AND " + tasks.last(),
                    row -> addKernel(row, counters));
        }
    }

    private String columnAmong(String... spellings) {
        return Stream.of(spellings)
                .filter(name -> database.has(KERNELS, name))
                .findFirst()
                .orElse(spellings[0]);
    }

    /** Leaves out wrappers: rows without a context that stand around rows of the same task that have one. */
    private String otherTasksQuery() throws SQLException {
        boolean hasCopies = database.has("MEMCPY_INFO", "size");
        StringBuilder sql = new StringBuilder("SELECT %s, t.taskType, %s FROM TASK t %s WHERE 1"
                .formatted(
                        database.select("TASK", "t", TASK_COLUMNS),
                        hasCopies ? "m.size" : "NULL",
                        hasCopies ? "LEFT JOIN MEMCPY_INFO m ON m.globalTaskId = t.globalTaskId" : ""));
        if (database.has(KERNELS)) {
            sql.append(
                    " AND t.globalTaskId NOT IN (SELECT globalTaskId FROM COMPUTE_TASK_INFO WHERE globalTaskId IS NOT NULL)");
        }
        if (database.has("TASK", "contextId")) {
            database.execute(
                    "CREATE TEMP TABLE wrapped AS SELECT deviceId, streamId, taskId, startNs FROM TASK WHERE contextId <> "
                            + AscendNames.NO_ID);
            database.execute("CREATE INDEX temp.wrapped_task ON wrapped (deviceId, streamId, taskId, startNs)");
            sql.append(" AND NOT (t.contextId IS ")
                    .append(AscendNames.NO_ID)
                    .append(
                            " AND EXISTS (SELECT 1 FROM wrapped w WHERE w.deviceId = t.deviceId AND w.streamId = "
                                    + "t.streamId AND w.taskId = t.taskId AND w.startNs BETWEEN t.startNs - 1000 AND t.endNs))");
        }
        return sql.toString();
    }

    private record Placement(LaneKey lane, long startNs, long endNs, long connection) {}

    private @Nullable Placement place(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (!context.isTimed(startNs, endNs)) {
            return null;
        }
        LaneKey lane = context.lanes.stream(row.index(), row.number());
        feed.arguments.put("Task Id", row.id()).put("Model Id", row.id());
        long connection = row.id();
        feed.arguments.put("connection_id", connection);
        return new Placement(lane, startNs, endNs, connection);
    }

    private void addKernel(DatabaseRow row, KernelCounters counters) throws SQLException, IOException {
        Placement task = place(row);
        if (task == null) {
            return;
        }
        String name = context.string(row);
        String operatorType = context.string(row);
        String shapes = unquoted(context.string(row));
        String taskType = context.string(row);
        String inputTypes = context.string(row);
        feed.arguments
                .put("Task Type", taskType)
                .put("Input Shapes", shapes)
                .put("Input Data Types", inputTypes)
                .put("Input Formats", context.string(row))
                .put("Output Shapes", unquoted(context.string(row)))
                .put("Output Data Types", context.string(row))
                .put("Output Formats", context.string(row))
                .put("Block Dim", row.number())
                .put("Mix Block Dim", row.number())
                .put("OP State", context.string(row))
                .put("HF32 Eligible", context.string(row))
                .put("Attr Info", context.string(row))
                .put("Context ID", row.id())
                .put("Type", operatorType);
        counters.putNext(row.number(), feed.arguments);
        MutableSlice kernel = feed.slice(
                task.lane(),
                task.startNs(),
                task.endNs(),
                name,
                AscendNames.carriesCommunication(name) ? SliceKind.SUB_TASK : SliceKind.KERNEL);
        kernel.correlation = task.connection();
        feed.addSlice();
        if (task.connection() != Missing.VALUE) {
            feed.batch.linkLastSlice(LinkKind.ISSUE, task.connection(), true);
        }
        feed.batch.addDetail(
                task.startNs(),
                kernel.name,
                feed.string(operatorType),
                feed.string(shapes),
                Missing.INDEX,
                Missing.VALUE);
        feed.setInputTypes(inputTypes);
        feed.endRow();
    }

    private void addOtherTask(DatabaseRow row) throws SQLException, IOException {
        Placement task = place(row);
        if (task == null) {
            return;
        }
        String type = context.string(row);
        feed.arguments.put("Task Type", type).put("size(B)", row.number());
        if (type.equalsIgnoreCase(RANGE_TWIN_TYPE)) {
            String name = task.connection() == Missing.VALUE ? type : rangeNames.getOrDefault(task.connection(), type);
            feed.slice(task.lane(), task.startNs(), task.endNs(), name, SliceKind.DEVICE_RANGE);
            feed.addSlice();
            feed.batch.linkLastSlice(LinkKind.RANGE_TWIN, task.connection(), true);
        } else {
            SliceKind kind = AscendNames.kindOfTask(type, type);
            feed.slice(
                                    task.lane(),
                                    task.startNs(),
                                    task.endNs(),
                                    type,
                                    kind == SliceKind.COPY || kind == SliceKind.SUB_TASK ? kind : SliceKind.CONTROL)
                            .correlation =
                    task.connection();
            feed.addSlice();
        }
        feed.endRow();
    }

    private static String unquoted(String shapes) {
        return shapes.replace("\"", "");
    }
}
