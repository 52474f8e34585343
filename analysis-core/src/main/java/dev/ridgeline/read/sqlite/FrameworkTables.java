package dev.ridgeline.read.sqlite;

import dev.ridgeline.dialect.Tensors;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceDraft;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.RowFeed;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** PyTorch's ops, queue events and Python frames, with their links. */
final class FrameworkTables {
    private static final String OPS = "PYTORCH_API";
    private static final int QUEUE_TYPE = 50002;
    private static final int FRAME_TYPE = 50003;
    private static final int OP_TYPE = 50001;
    private static final int LAUNCH_CALL_TYPE = 10000;
    private static final Pattern LETTER = Pattern.compile("[A-Za-z]");

    private final Export export;
    private final SourceDatabase database;
    private final RowFeed feed;
    private final CallStacks stacks;
    /** The connections that a forward op shares with its backward node. Old files let them collide with launches'. */
    private final LongSet forwardBackwardPairs = new LongOpenHashSet();

    private long previousRow = Unknown.VALUE;
    private boolean previousIsPlaced;
    private boolean sawStep;

    FrameworkTables(Export export) throws SQLException, IOException {
        this.export = export;
        this.database = export.database;
        this.feed = export.feed;
        this.stacks = new CallStacks(export);
    }

    void read() throws SQLException, IOException {
        if (database.has(OPS)) {
            readOps();
        }
        if (!sawStep) {
            database.scan("STEP_TIME", List.of("id", "startNs", "endNs"), this::addStep);
        }
    }

    private void readOps() throws SQLException, IOException {
        boolean linked = database.has("CONNECTION_IDS") && database.has(OPS, "connectionId");
        boolean hasCalls = linked && database.has("CANN_API");
        if (linked && database.has(OPS, "sequenceNumber")) {
            database.query(
                    "SELECT c.connectionId, p.sequenceNumber FROM PYTORCH_API p JOIN CONNECTION_IDS c ON c.id = p.connectionId WHERE p.sequenceNumber >= 0 GROUP BY 1, 2 HAVING count(*) > 1",
                    row -> forwardBackwardPairs.add(pairKey(row.number(), row.number())));
        }
        // An op with several connections comes up once for each.
        database.query(
                "SELECT p.rowid, %s, %s, %s FROM PYTORCH_API p %s %s"
                        .formatted(
                                linked ? "c.connectionId" : "NULL",
                                hasCalls ? "a.type" : LAUNCH_CALL_TYPE,
                                database.select(
                                        OPS,
                                        "p",
                                        "type",
                                        "name",
                                        "sequenceNumber",
                                        "fwdThreadId",
                                        "startNs",
                                        "endNs",
                                        "globalTid",
                                        "inputDtypes",
                                        "inputShapes",
                                        "callchainId"),
                                linked ? "LEFT JOIN CONNECTION_IDS c ON c.id = p.connectionId" : "",
                                hasCalls ? "LEFT JOIN CANN_API a ON a.connectionId = c.connectionId" : ""),
                this::addOp);
    }

    private void addOp(DatabaseRow row) throws SQLException, IOException {
        long rowId = row.number();
        long connection = row.id();
        boolean launches = row.number() == LAUNCH_CALL_TYPE;
        long type = row.number();
        String name = export.string(row);
        long sequence = row.number();
        long forwardThread = row.number();
        boolean queued =
                type == QUEUE_TYPE || (type != OP_TYPE && (name.startsWith("Enqueue") || name.startsWith("Dequeue")));
        if (rowId != previousRow) {
            feed.endRow();
            previousRow = rowId;
            String category = type == FRAME_TYPE
                    ? TorchNames.FRAME_CATEGORY
                    : !queued ? TorchNames.OP_CATEGORY : name.startsWith("Dequeue") ? "dequeue" : "enqueue";
            previousIsPlaced = addSlice(row, name, category, sequence, forwardThread);
        }
        if (!previousIsPlaced || connection == Unknown.VALUE) {
            return;
        }
        if (queued) {
            feed.batch().linkLastSlice(LinkKind.QUEUE, connection, name.startsWith("Dequeue"));
        } else if (sequence >= 0 && forwardBackwardPairs.contains(pairKey(connection, sequence))) {
            feed.batch().linkLastSlice(LinkKind.FORWARD_BACKWARD, connection, forwardThread > 0);
        } else if (launches) {
            feed.batch().linkLastSlice(LinkKind.ISSUE, connection, false);
        }
    }

    private boolean addSlice(DatabaseRow row, String name, String category, long sequence, long forwardThread)
            throws SQLException, IOException {
        long startNs = row.time();
        long endNs = row.time();
        if (!export.isTimed(startNs, endNs)) {
            return false;
        }
        LaneKey lane =
                export.lanes.frameworkThread(Export.threadOf(row.number())).withLayer(TorchNames.layerOf(category));
        String types = export.string(row);
        String shapes = export.string(row);
        // Some releases write these two columns the wrong way round.
        if (!LETTER.matcher(types).find() && LETTER.matcher(shapes).find()) {
            String swapped = types;
            types = shapes;
            shapes = swapped;
        }
        SliceDraft op = feed.slice(lane, startNs, endNs, name, SliceKind.HOST_OP);
        op.category = feed.string(category);
        if (TorchNames.isSizedByFirstInput(name)) {
            op.dataType = Tensors.typeOf(Tensors.firstItem(types));
            op.bytes = op.dataType.bytesOf(Tensors.elementsOf(Tensors.firstItem(shapes)));
        }
        sawStep |= name.startsWith(TorchNames.STEP_PREFIX);
        feed.arguments()
                .put("Sequence number", sequence)
                .put("Fwd thread id", forwardThread)
                .put("Input Dims", shapes)
                .put("Input type", types)
                .put("Call stack", stacks.get(row.number()));
        feed.addSlice();
        return true;
    }

    private void addStep(DatabaseRow row) throws SQLException, IOException {
        String name = TorchNames.STEP_PREFIX + row.text();
        long startNs = row.time();
        long endNs = row.time();
        if (export.isTimed(startNs, endNs)) {
            feed.slice(export.lanes.frameworkLane("Steps"), startNs, endNs, name, SliceKind.HOST_OP);
            feed.addSlice();
            feed.endRow();
        }
    }

    private static long pairKey(long connection, long sequence) {
        return connection ^ sequence << 32;
    }
}
