package dev.ridgeline.read.sqlite;

import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.BatchWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** PyTorch's ops, queue events and Python frames, with their links. */
final class FrameworkTables {
    static final String OPS = "PYTORCH_API";

    private static final int QUEUE_TYPE = 50002;
    private static final int FRAME_TYPE = 50003;
    private static final int OP_TYPE = 50001;

    private final ExportContext context;
    private final BatchWriter feed;
    private final CallStacks stacks;
    private final OpConnectionIds connections;
    private final Long2ObjectMap<LaneKey> opLanes = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectMap<LaneKey> frameLanes = new Long2ObjectOpenHashMap<>();
    private boolean sawStep;

    FrameworkTables(ExportContext context, CallStacks stacks, OpConnectionIds connections) {
        this.context = context;
        this.feed = context.feed;
        this.stacks = stacks;
        this.connections = connections;
    }

    /** Reads the ops with those row ids, and returns whether one of them marks a step. */
    boolean read(IdRange rows) throws SQLException, IOException {
        context.database.scan(
                OPS,
                List.of(
                        "startNs",
                        "endNs",
                        "type",
                        "name",
                        "sequenceNumber",
                        "fwdThreadId",
                        "globalTid",
                        "inputDtypes",
                        "inputShapes",
                        "callchainId",
                        "connectionId"),
                rows,
                this::addOp);
        return sawStep;
    }

    /** For an export in which no op marks the steps. */
    static void readSteps(ExportContext context) throws SQLException, IOException {
        context.database.scan("STEP_TIME", List.of("id", "startNs", "endNs"), row -> {
            String name = TorchNames.STEP_PREFIX + row.text();
            long startNs = row.time();
            long endNs = row.time();
            if (context.isTimed(startNs, endNs)) {
                context.feed.slice(context.lanes.frameworkLane("Steps"), startNs, endNs, name, SliceKind.HOST_OP);
                context.feed.addSlice();
                context.feed.endRow();
            }
        });
    }

    private void addOp(DatabaseRow row) throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (!context.isTimed(startNs, endNs)) {
            return;
        }
        long type = row.number();
        String name = context.string(row);
        long sequence = row.number();
        long forwardThread = row.number();
        boolean dequeues = name.startsWith("Dequeue");
        boolean queued = type == QUEUE_TYPE || (type != OP_TYPE && (dequeues || name.startsWith("Enqueue")));
        String category = type == FRAME_TYPE
                ? TorchNames.FRAME_CATEGORY
                : !queued ? TorchNames.OP_CATEGORY : dequeues ? "dequeue" : "enqueue";
        MutableSlice op = feed.slice(laneOf(row.number(), category), startNs, endNs, name, SliceKind.HOST_OP);
        op.category = feed.string(category);
        sawStep |= name.startsWith(TorchNames.STEP_PREFIX);
        feed.arguments.put("Sequence number", sequence).put("Fwd thread id", forwardThread);
        readInputs(row, name, op);
        feed.arguments.putQuoted("Call stack", stacks.get(row.number()));
        feed.addSlice();
        long id = row.number();
        for (int index = connections.endOf(id) - 1; connections.belongsTo(index, id); index--) {
            long connection = connections.get(index);
            if (queued) {
                feed.batch.linkLastSlice(LinkKind.QUEUE, connection, dequeues);
            } else if (connections.pairsForwardWithBackward(connection, sequence)) {
                feed.batch.linkLastSlice(LinkKind.FORWARD_BACKWARD, connection, forwardThread > 0);
            } else if (connections.isLaunch(connection)) {
                feed.batch.linkLastSlice(LinkKind.ISSUE, connection, false);
            }
        }
        feed.endRow();
    }

    private LaneKey laneOf(long globalThread, String category) {
        String layer = TorchNames.layerOf(category);
        Long2ObjectMap<LaneKey> known = layer.isEmpty() ? opLanes : frameLanes;
        LaneKey lane = known.get(globalThread);
        if (lane == null) {
            lane = context.lanes
                    .frameworkThread(ExportContext.threadOf(globalThread))
                    .withLayer(layer);
            known.put(globalThread, lane);
        }
        return lane;
    }

    private void readInputs(DatabaseRow row, String name, MutableSlice op) throws SQLException {
        String types = context.string(row);
        String shapes = context.string(row);
        // Some releases write these two columns the wrong way round.
        if (!hasLetter(types) && hasLetter(shapes)) {
            String swapped = types;
            types = shapes;
            shapes = swapped;
        }
        if (TorchNames.isSizedByFirstInput(name)) {
            op.dataType = TensorTypesAndShapes.typeOf(TensorTypesAndShapes.firstItem(types));
            op.bytes = op.dataType.bytesOf(TensorTypesAndShapes.elementsOf(TensorTypesAndShapes.firstItem(shapes)));
        }
        feed.arguments.put("Input Dims", shapes).put("Input type", types);
    }

    private static boolean hasLetter(String text) {
        for (int at = 0; at < text.length(); at++) {
            int lower = text.charAt(at) | ' ';
            if (lower >= 'a' && lower <= 'z') {
                return true;
            }
        }
        return false;
    }
}
