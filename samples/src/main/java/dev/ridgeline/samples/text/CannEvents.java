package dev.ridgeline.samples.text;

import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.Launch;
import dev.ridgeline.samples.schedule.MstxEvent;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.StreamTask;
import dev.ridgeline.samples.schedule.Streams;
import dev.ridgeline.samples.text.TraceWriter.FlowEnd;
import dev.ridgeline.samples.vendor.CounterSample;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;

/** The part of the timeline that CANN records: its calls, the device's tasks, annotations and counters. */
final class CannEvents {
    /** Added to a launch's id, it gives a flow id too wide for 64 bits, as real ones are. */
    private static final BigDecimal FLOW_ID_BASE = new BigDecimal("40000000000000000000");

    private static final long NO_MSTX_CONNECTION = 4_000_000_000L;

    private final TraceWriter trace;
    private final Lanes lanes;
    private final VendorCapture capture;
    private final ProfilerSettings recording;

    CannEvents(TraceWriter trace, Lanes lanes, VendorCapture capture) {
        this.trace = trace;
        this.lanes = lanes;
        this.capture = capture;
        this.recording = capture.recording();
    }

    void write(Step step) throws IOException {
        for (Kernel kernel : step.device().kernels()) {
            String name = kernel.operator().kernelName();
            writeCall(kernel.launch(), name, lanes.stream(Streams.COMPUTE), kernel.span());
            // The timeline types vector kernels as AI_CORE too; only the tables tell them apart.
            trace.slice(lanes.stream(Streams.COMPUTE), name, kernel.span());
            taskArguments("AI_CORE", Streams.COMPUTE, kernel.taskId(), VendorNames.NO_ID, kernel.launch())
                    .end();
        }
        for (StreamTask task : step.device().tasks()) {
            writeStreamTask(task);
        }
        for (Collective collective : step.device().collectives()) {
            writeCollective(collective);
        }
        if (recording.mstx()) {
            for (MstxEvent event : step.mstx()) {
                writeMstx(event);
            }
        }
        for (CounterSample sample : CounterSample.of(step)) {
            trace.counter(lanes.frequency(), "AI Core Freq", sample.timeNs())
                    .arg("MHz", sample.coreMhz())
                    .end();
            trace.counter(lanes.memory(), "APP/HBM", sample.timeNs())
                    .arg("KB", sample.hbmBytes() / 1024)
                    .end();
        }
    }

    private void writeCall(Launch launch, String item, Lane taskLane, Span task) throws IOException {
        if (recording.detailed()) {
            boolean node = launch.isNode();
            trace.slice(lanes.cann(), node ? "Node@launch" : "AscendCL@" + launch.api(), launch.call())
                    .arg("Thread Id", lanes.cann().tid())
                    .arg("Mode", node ? "launch" : "ACL_RTS")
                    .arg("level", node ? "node" : "acl")
                    .arg("id", node ? "0" : launch.api())
                    .arg("item_id", item)
                    .arg("connection_id", launch.id())
                    .end();
        }
        if (recording.launchFlows() && launch.kind() != Launch.Kind.EVENT) {
            String id = FLOW_ID_BASE.add(BigDecimal.valueOf(launch.id())).toPlainString();
            long insideCallNs = launch.call().startNs() + launch.call().durationNs() / 2;
            trace.flow(FlowEnd.START, "HostToDevice", "HostToDevice", id, lanes.cann(), insideCallNs);
            trace.flow(FlowEnd.FINISH, "HostToDevice", "HostToDevice", id, taskLane, task.startNs());
        }
    }

    private void writeStreamTask(StreamTask task) throws IOException {
        Lane lane = lanes.stream(task.stream());
        boolean copy = task.kind() == StreamTask.Kind.MEMCPY_ASYNC;
        writeCall(task.launch(), "0", lane, task.span());
        trace.slice(lane, task.kind().name(), task.span());
        taskArguments(
                copy ? "PCIE_DMA_SQE" : task.kind() + "_SQE",
                task.stream(),
                task.taskId(),
                VendorNames.NO_ID,
                task.launch());
        if (copy) {
            trace.arg("data size(Byte)", task.bytes()).arg("memcpy direction", "host to device");
        }
        trace.end();
    }

    private void writeCollective(Collective collective) throws IOException {
        writeCall(
                collective.launch(), VendorNames.operatorType(collective), lanes.group(collective), collective.span());
        trace.slice(lanes.group(collective), VendorNames.collective(collective), collective.span())
                .arg("connection_id", collective.launch().id())
                .arg("model id", VendorNames.NO_ID)
                .arg("data_type", VendorNames.hcclType(collective.payload().type()))
                .arg("alg_type", VendorNames.ALGORITHM)
                .arg("count", collective.payload().elements())
                .end();
        List<Collective.SubTask> subTasks = collective.subTasks();
        for (int context = 0; context < subTasks.size(); context++) {
            Collective.SubTask task = subTasks.get(context);
            String type = VendorNames.onStream(task);
            trace.slice(lanes.stream(Streams.COMMUNICATION), type, task.span());
            taskArguments(type, Streams.COMMUNICATION, collective.taskId(), context, collective.launch())
                    .end();
            if (recording.detailed()) {
                writeOnPlane(collective, task, context);
            }
        }
    }

    private void writeOnPlane(Collective collective, Collective.SubTask task, int context) throws IOException {
        trace.slice(lanes.plane(collective, task.plane()), VendorNames.onPlane(task), task.span())
                .arg("notify_id", "0")
                .arg("stream id", Streams.COMMUNICATION)
                .arg("task id", collective.taskId())
                .arg("context id", context)
                .arg("task type", VendorNames.onPlane(task))
                .arg("src rank", capture.worker().rank())
                .arg("dst rank", collective.route().peer())
                .arg("transport type", VendorNames.transport(task))
                .arg("size(Byte)", task.bytes())
                .arg("data type", VendorNames.dataType(collective, task))
                .arg("link type", VendorNames.link(task))
                .arg("bandwidth(GB/s)", Units.ratio(task.bytes(), task.span().durationNs()))
                .arg("model id", VendorNames.NO_ID)
                .end();
    }

    private void writeMstx(MstxEvent event) throws IOException {
        Lane lane = lanes.mstx(event.thread());
        MstxEvent.Twin twin = event.twin();
        String id = Long.toString(twin == null ? NO_MSTX_CONNECTION : twin.connectionId());
        trace.slice(lane, event.message(), event.span())
                .arg("event_type", event.kind().label())
                .arg("domain", event.domain())
                .end();
        trace.flow(FlowEnd.START, "MsTx", "MsTx_", id, lane, event.span().startNs());
        if (twin != null) {
            Lane stream = lanes.stream(Streams.COMPUTE);
            trace.slice(stream, event.message(), twin.span())
                    .arg("Physic Stream Id", Streams.COMPUTE)
                    .arg("Task Id", twin.taskId())
                    .end();
            trace.flow(FlowEnd.FINISH, "MsTx", "MsTx_", id, stream, twin.span().startNs());
        }
    }

    private TraceWriter taskArguments(String type, int stream, int taskId, long context, Launch launch)
            throws IOException {
        return trace.arg("Model Id", VendorNames.NO_ID)
                .arg("Task Type", type)
                .arg("Physic Stream Id", stream)
                .arg("Task Id", taskId)
                .arg("Batch Id", 0)
                .arg("Subtask Id", context)
                .arg("connection_id", launch.id());
    }
}
