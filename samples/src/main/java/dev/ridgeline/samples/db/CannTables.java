package dev.ridgeline.samples.db;

import dev.ridgeline.samples.job.Operator;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.HostThread;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.Launch;
import dev.ridgeline.samples.schedule.MstxEvent;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.StreamTask;
import dev.ridgeline.samples.schedule.Streams;
import dev.ridgeline.samples.schedule.Worker;
import dev.ridgeline.samples.vendor.CounterSample;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The tables that CANN writes: its calls, the device's tasks, annotations and counters. */
final class CannTables {
    private static final long WRAPPER_MARGIN_NS = 431;
    private static final long NO_MSTX_CONNECTION = 4_000_000_000L;

    private final Worker worker;
    private final boolean detailed;
    private final StringIds strings;
    private final Table calls;
    private final Table tasks;
    private final Table kernels;
    private final Table collectives;
    private final Table frequency;
    private final Table memory;
    private final @Nullable Table subTasks;
    private final @Nullable Table mstx;
    private long taskCount;
    private long collectiveCount;

    CannTables(Database database, StringIds strings, VendorCapture capture) throws SQLException {
        this.worker = capture.worker();
        this.detailed = capture.recording().detailed();
        this.strings = strings;
        calls = database.table(
                "CANN_API",
                "startNs INTEGER, endNs INTEGER, type INTEGER, globalTid INTEGER, connectionId INTEGER PRIMARY KEY,"
                        + " name INTEGER");
        tasks = database.table(
                "TASK",
                "startNs INTEGER, endNs INTEGER, deviceId INTEGER, connectionId INTEGER, globalTaskId INTEGER,"
                        + " globalPid INTEGER, taskType INTEGER, contextId INTEGER, streamId INTEGER, taskId INTEGER,"
                        + " modelId INTEGER");
        kernels = database.table(
                "COMPUTE_TASK_INFO",
                "name INTEGER, globalTaskId INTEGER PRIMARY KEY, blockDim INTEGER, mixBlockDim INTEGER,"
                        + " taskType INTEGER, opType INTEGER, inputFormats INTEGER, inputDataTypes INTEGER,"
                        + " inputShapes INTEGER, outputFormats INTEGER, outputDataTypes INTEGER, outputShapes INTEGER,"
                        + " attrInfo INTEGER");
        collectives = database.table(
                "COMMUNICATION_OP",
                "opName INTEGER, startNs INTEGER, endNs INTEGER, connectionId INTEGER, groupName INTEGER,"
                        + " opId INTEGER PRIMARY KEY, relay INTEGER, retry INTEGER, dataType INTEGER, algType INTEGER,"
                        + " count NUMERIC, opType INTEGER");
        frequency = database.table("AICORE_FREQ", "deviceId INTEGER, timestampNs NUMERIC, freq INTEGER");
        memory = database.table(
                "NPU_MEM", "type INTEGER, ddr NUMERIC, hbm NUMERIC, timestampNs INTEGER, deviceId INTEGER");
        subTasks = detailed
                ? database.table(
                        "COMMUNICATION_TASK_INFO",
                        "name INTEGER, globalTaskId INTEGER, taskType INTEGER, planeId INTEGER, groupName INTEGER,"
                                + " notifyId INTEGER, rdmaType INTEGER, srcRank INTEGER, dstRank INTEGER,"
                                + " transportType INTEGER, size INTEGER, dataType INTEGER, linkType INTEGER, opId INTEGER")
                : null;
        mstx = capture.recording().mstx()
                ? database.table(
                        "MSTX_EVENTS",
                        "startNs INTEGER, endNs INTEGER, eventType INTEGER, rangeId INTEGER, category INTEGER,"
                                + " message INTEGER, globalTid INTEGER, endGlobalTid INTEGER, domainId INTEGER,"
                                + " connectionId INTEGER")
                : null;
    }

    void add(Step step) throws SQLException {
        for (Launch launch : step.host().launches()) {
            calls.add(
                    launch.call().startNs(),
                    launch.call().endNs(),
                    EnumTable.API_TYPE.code(launch.isNode() ? "node" : "acl"),
                    DatabaseExport.globalTid(worker, HostThread.QUEUE),
                    launch.id(),
                    strings.of(launch.isNode() ? "launch" : launch.api()));
        }
        for (Kernel kernel : step.device().kernels()) {
            addKernel(kernel);
        }
        for (StreamTask task : step.device().tasks()) {
            addTask(
                    task.kind().name(),
                    task.span(),
                    task.launch().id(),
                    task.stream(),
                    task.taskId(),
                    VendorNames.NO_ID);
        }
        for (Collective collective : step.device().collectives()) {
            addCollective(collective);
        }
        if (mstx != null) {
            for (MstxEvent event : step.mstx()) {
                addMstx(mstx, event);
            }
        }
        for (CounterSample sample : CounterSample.of(step)) {
            frequency.add(worker.device(), sample.timeNs(), sample.coreMhz());
            memory.add(strings.of("app"), 0, sample.hbmBytes(), sample.timeNs(), worker.device());
        }
    }

    private void addKernel(Kernel kernel) throws SQLException {
        Operator operator = kernel.operator();
        String taskType = operator.cube() ? "KERNEL_AICORE" : "KERNEL_AIVEC";
        long task = addTask(
                taskType, kernel.span(), kernel.launch().id(), Streams.COMPUTE, kernel.taskId(), VendorNames.NO_ID);
        long notAvailable = strings.of(VendorNames.NOT_AVAILABLE);
        kernels.add(
                strings.of(operator.kernelName()),
                task,
                detailed ? 24 : 0,
                0,
                detail(VendorNames.core(operator)),
                detail(operator.type()),
                detail(VendorNames.kernelFormats(kernel.operands().inputs())),
                detail(VendorNames.kernelTypes(kernel.operands().inputs())),
                detail(VendorNames.kernelShapes(kernel.operands().inputs())),
                detail(VendorNames.kernelFormats(kernel.operands().outputs())),
                detail(VendorNames.kernelTypes(kernel.operands().outputs())),
                detail(VendorNames.kernelShapes(kernel.operands().outputs())),
                notAvailable);
    }

    private void addCollective(Collective collective) throws SQLException {
        Span span = collective.span();
        long name = strings.of(VendorNames.collective(collective));
        long connection = collective.launch().id();
        long opId = ++collectiveCount;
        collectives.add(
                name,
                span.startNs(),
                span.endNs(),
                connection,
                strings.of(collective.route().group().name()),
                opId,
                0,
                0,
                EnumTable.DATA_TYPE.code(
                        VendorNames.hcclType(collective.payload().type())),
                strings.of(VendorNames.ALGORITHM),
                collective.payload().elements(),
                detail(VendorNames.operatorType(collective)));
        // The wrapper around the sub-tasks is typed like a kernel, which is a trap for a reader.
        Span wrapper = new Span(span.startNs() - WRAPPER_MARGIN_NS, span.endNs() + WRAPPER_MARGIN_NS);
        addTask("AI_CORE", wrapper, connection, Streams.COMMUNICATION, collective.taskId(), VendorNames.NO_ID);
        int context = 0;
        for (Collective.SubTask subTask : collective.subTasks()) {
            long task = addTask(
                    VendorNames.onStream(subTask),
                    subTask.span(),
                    connection,
                    Streams.COMMUNICATION,
                    collective.taskId(),
                    context++);
            if (subTasks != null) {
                subTasks.add(
                        name,
                        task,
                        strings.of(VendorNames.onPlane(subTask)),
                        subTask.plane(),
                        strings.of(collective.route().group().name()),
                        0,
                        EnumTable.RDMA_TYPE.code("INVALID_TYPE"),
                        worker.rank(),
                        collective.route().peer(),
                        EnumTable.TRANSPORT_TYPE.code(VendorNames.transport(subTask)),
                        subTask.bytes(),
                        EnumTable.DATA_TYPE.code(VendorNames.dataType(collective, subTask)),
                        EnumTable.LINK_TYPE.code(VendorNames.link(subTask)),
                        opId);
            }
        }
    }

    private void addMstx(Table table, MstxEvent event) throws SQLException {
        MstxEvent.Twin twin = event.twin();
        long thread = DatabaseExport.globalTid(worker, event.thread());
        table.add(
                event.span().startNs(),
                event.span().endNs(),
                EnumTable.MSTX_TYPE.code(event.kind().label()),
                VendorNames.NO_ID,
                VendorNames.NO_ID,
                strings.of(event.message()),
                thread,
                thread,
                strings.of(event.domain()),
                twin == null ? NO_MSTX_CONNECTION : twin.connectionId());
        if (twin != null) {
            addTask("MsTx", twin.span(), twin.connectionId(), Streams.COMPUTE, twin.taskId(), VendorNames.NO_ID);
        }
    }

    /** Returns the row's global task id. */
    private long addTask(String type, Span span, long connection, int stream, int taskId, long context)
            throws SQLException {
        long id = taskCount++;
        tasks.add(
                span.startNs(),
                span.endNs(),
                worker.device(),
                connection,
                id,
                worker.pid(),
                strings.of(type),
                context,
                stream,
                taskId,
                VendorNames.NO_ID);
        return id;
    }

    /** The id of a string that level 0 does not record. */
    private long detail(String value) throws SQLException {
        return strings.of(detailed ? value : VendorNames.NOT_AVAILABLE);
    }
}
