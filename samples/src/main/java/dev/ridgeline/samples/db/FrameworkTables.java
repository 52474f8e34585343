package dev.ridgeline.samples.db;

import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.HostOp;
import dev.ridgeline.samples.schedule.HostThread;
import dev.ridgeline.samples.schedule.Launch;
import dev.ridgeline.samples.schedule.PythonFrame;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.Worker;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables that torch_npu adds to CANN's database. */
final class FrameworkTables {
    /** Queue and forward-backward links share a column with CANN's connection ids, and are kept apart by this. */
    private static final long FRAMEWORK_LINK_BASE = 5L << 28;

    private final Worker worker;
    private final ProfilerSettings recording;
    private final StringIds strings;
    private final Table api;
    private final Table connections;
    private final @Nullable Table callChains;
    private final @Nullable Table stepTimes;
    private final Map<List<String>, Integer> callChainIds = new HashMap<>();
    private long linkKeyCount;

    FrameworkTables(Database database, StringIds strings, VendorCapture capture) throws SQLException {
        this.worker = capture.worker();
        this.recording = capture.recording();
        this.strings = strings;
        api = database.table(
                "PYTORCH_API",
                "startNs TEXT, endNs TEXT, globalTid INTEGER, connectionId INTEGER, name INTEGER,"
                        + " sequenceNumber INTEGER, fwdThreadId INTEGER, inputDtypes INTEGER, inputShapes INTEGER,"
                        + " callchainId INTEGER, type INTEGER");
        connections = database.table("CONNECTION_IDS", "id INTEGER, connectionId INTEGER");
        callChains = recording.stacks()
                ? database.table("PYTORCH_CALLCHAINS", "id INTEGER, stack INTEGER, stackDepth INTEGER")
                : null;
        stepTimes = recording.stepMarkers()
                ? database.table("STEP_TIME", "id INTEGER, startNs INTEGER, endNs INTEGER")
                : null;
    }

    void add(Step step) throws SQLException {
        for (Launch launch : step.host().launches()) {
            List<Long> link = List.of(FRAMEWORK_LINK_BASE + 2 * launch.id());
            addPlain("Enqueue", "queue", launch.thread(), launch.enqueue(), link);
            addPlain("Dequeue@" + launch.api(), "queue", HostThread.QUEUE, launch.dequeue(), link);
        }
        for (HostOp op : step.hostOps(recording.stepMarkers())) {
            addOp(op);
        }
        if (recording.stacks()) {
            for (PythonFrame frame : step.host().frames()) {
                addPlain(frame.name(), "trace", HostThread.MAIN, frame.span(), List.of());
            }
        }
        if (stepTimes != null) {
            stepTimes.add(
                    step.number(),
                    step.marker().span().startNs(),
                    step.marker().span().endNs());
        }
    }

    private void addOp(HostOp op) throws SQLException {
        List<Long> links = new ArrayList<>();
        if (op.launch() != null) {
            links.add(op.launch().id());
        }
        if (op.sequence() != HostOp.NO_SEQUENCE) {
            links.add(FRAMEWORK_LINK_BASE + 2 * op.sequence() + 1);
        }
        boolean shapes = recording.shapes() && !op.inputs().isEmpty();
        api.add(
                Long.toString(op.span().startNs()),
                Long.toString(op.span().endNs()),
                DatabaseExport.globalTid(worker, op.thread()),
                linkKey(links),
                strings.of(op.name()),
                op.sequence(),
                op.isAutogradNode() ? 1 : 0,
                shapes ? strings.of(VendorNames.inputTypes(op)) : null,
                shapes ? strings.of(VendorNames.inputDimensions(op)) : null,
                callChainId(op.callStack()),
                EnumTable.API_TYPE.code("op"));
    }

    private void addPlain(String name, String type, HostThread thread, Span span, List<Long> links)
            throws SQLException {
        api.add(
                Long.toString(span.startNs()),
                Long.toString(span.endNs()),
                DatabaseExport.globalTid(worker, thread),
                linkKey(links),
                strings.of(name),
                null,
                null,
                null,
                null,
                null,
                EnumTable.API_TYPE.code(type));
    }

    /** A row's {@code connectionId} is only a key to its real ones. */
    private @Nullable Long linkKey(List<Long> links) throws SQLException {
        if (links.isEmpty()) {
            return null;
        }
        long key = linkKeyCount++;
        for (long link : links) {
            connections.add(key, link);
        }
        return key;
    }

    private @Nullable Integer callChainId(List<String> callStack) throws SQLException {
        if (callChains == null || callStack.isEmpty()) {
            return null;
        }
        if (!callChainIds.containsKey(callStack)) {
            int id = callChainIds.size();
            callChainIds.put(callStack, id);
            for (int depth = 0; depth < callStack.size(); depth++) {
                callChains.add(id, strings.of(callStack.get(depth)), depth);
            }
        }
        return callChainIds.get(callStack);
    }
}
