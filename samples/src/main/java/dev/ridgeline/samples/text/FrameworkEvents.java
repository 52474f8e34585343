package dev.ridgeline.samples.text;

import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.HostOp;
import dev.ridgeline.samples.schedule.HostThread;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.Launch;
import dev.ridgeline.samples.schedule.PythonFrame;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.StreamTask;
import dev.ridgeline.samples.schedule.Streams;
import dev.ridgeline.samples.text.TraceWriter.FlowEnd;
import dev.ridgeline.samples.vendor.VendorNames;
import java.io.IOException;

/** The part of the timeline that torch_npu itself records. */
final class FrameworkEvents {
    private final TraceWriter trace;
    private final Lanes lanes;
    private final ProfilerSettings recording;

    FrameworkEvents(TraceWriter trace, Lanes lanes, ProfilerSettings recording) {
        this.trace = trace;
        this.lanes = lanes;
        this.recording = recording;
    }

    void write(Step step) throws IOException {
        for (HostOp op : step.hostOps(recording.stepMarkers())) {
            writeOp(op);
        }
        for (Launch launch : step.host().launches()) {
            writeQueueEvent(launch, "Enqueue", "enqueue", launch.thread(), launch.enqueue(), FlowEnd.START);
            writeQueueEvent(
                    launch, "Dequeue@" + launch.api(), "dequeue", HostThread.QUEUE, launch.dequeue(), FlowEnd.FINISH);
        }
        if (recording.stacks()) {
            for (PythonFrame frame : step.host().frames()) {
                trace.slice(lanes.python(HostThread.MAIN), frame.name(), frame.span(), "python_function")
                        .arg("Python id", frame.id())
                        .arg("Python parent id", frame.parentId())
                        .end();
            }
        }
    }

    void writeFlowsToDevice(Step step) throws IOException {
        for (Kernel kernel : step.device().kernels()) {
            writeFlowToDevice(kernel.launch(), lanes.stream(Streams.COMPUTE), kernel.span());
        }
        for (StreamTask task : step.device().tasks()) {
            if (task.kind() == StreamTask.Kind.MEMCPY_ASYNC) {
                writeFlowToDevice(task.launch(), lanes.stream(task.stream()), task.span());
            }
        }
        for (Collective collective : step.device().collectives()) {
            writeFlowToDevice(collective.launch(), lanes.group(collective), collective.span());
        }
    }

    private void writeOp(HostOp op) throws IOException {
        Lane lane = lanes.python(op.thread());
        trace.slice(lane, op.name(), op.span(), "cpu_op")
                .arg("Sequence number", op.sequence())
                .arg("Fwd thread id", op.isAutogradNode() ? 1 : 0);
        if (recording.shapes() && !op.inputs().isEmpty()) {
            trace.arg("Input Dims", VendorNames.inputDimensions(op)).arg("Input type", VendorNames.inputTypes(op));
        }
        if (recording.stacks() && !op.callStack().isEmpty()) {
            trace.arg("Call stack", String.join(VendorNames.LIST_SEPARATOR, op.callStack()));
        }
        trace.end();
        if (op.sequence() != HostOp.NO_SEQUENCE) {
            FlowEnd side = op.isAutogradNode() ? FlowEnd.FINISH : FlowEnd.START;
            trace.flow(side, "fwdbwd", "fwdbwd", op.sequence(), lane, op.span().startNs());
        }
    }

    private void writeQueueEvent(
            Launch launch, String name, String category, HostThread thread, Span span, FlowEnd side)
            throws IOException {
        Lane lane = lanes.python(thread);
        trace.slice(lane, name, span, category)
                .arg("correlation_id", launch.id())
                .end();
        if (recording.launchFlows()) {
            trace.flow(side, "async_task_queue", "enqueue_to_dequeue", launch.id(), lane, span.startNs());
        }
    }

    private void writeFlowToDevice(Launch launch, Lane lane, Span task) throws IOException {
        long id = task.startNs();
        trace.flow(FlowEnd.START, "async_npu", "torch_to_npu", id, lanes.python(launch.thread()), launch.opStartNs());
        trace.flow(FlowEnd.FINISH, "async_npu", "torch_to_npu", id, lane, task.startNs());
    }
}
