package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.Communication;
import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.Operands;
import dev.ridgeline.samples.job.Operator;
import dev.ridgeline.samples.job.Tensor;
import java.util.ArrayList;
import java.util.List;

/** An NPU with a compute and a communication stream. A task starts once it is launched and its stream is free. */
final class Device {
    private static final long TASK_GAP_NS = 1_370;
    private static final long COLLECTIVE_GAP_NS = 1_109;
    private static final long EVENT_NS = 20;
    private static final long COPY_BYTES_PER_NS = 23;
    /** Task ids are 16 bits wide, so a long capture reuses them. */
    private static final int TASK_ID_LIMIT = 1 << 16;

    private final Jitter jitter;
    private final AllReduceCost cost;
    private final Group group;
    private final int peer;
    private final List<PendingAllReduce> pending = new ArrayList<>();
    private Step.DeviceEvents events = Step.DeviceEvents.none();
    private long computeFreeNs;
    private long communicationFreeNs;
    private int computeTaskId;
    private int communicationTaskId;
    private long collectiveCount;

    private record PendingAllReduce(Launch eventWait, Launch launch, Tensor payload, long arrivalNs) {}

    Device(Jitter jitter, AllReduceCost cost, Group group, int rank) {
        this.jitter = jitter;
        this.cost = cost;
        this.group = group;
        this.peer = group.after(rank);
    }

    long computeFreeNs() {
        return computeFreeNs;
    }

    void run(Launch launch, Operator operator, Phase phase, Operands operands, long nominalNs) {
        Span span = occupyCompute(launch, jitter.vary(nominalNs), 0);
        events.kernels().add(new Kernel(launch, operator, phase, operands, nextComputeTaskId(), span));
    }

    /** The kernels since the events were last taken, in order. */
    List<Kernel> kernels() {
        return events.kernels();
    }

    void copyFromHost(Launch launch, long bytes) {
        Span span = occupyCompute(launch, jitter.vary(bytes / COPY_BYTES_PER_NS), 0);
        addComputeTask(launch, StreamTask.Kind.MEMCPY_ASYNC, span, bytes);
    }

    void recordEvent(Launch launch) {
        addComputeTask(launch, StreamTask.Kind.EVENT_RECORD, occupyCompute(launch, EVENT_NS, 0), 0);
    }

    /** Holds the compute stream back until a collective has ended. */
    void awaitCollective(Launch launch, Collective collective) {
        Span span = occupyCompute(launch, EVENT_NS, collective.span().endNs());
        addComputeTask(launch, StreamTask.Kind.EVENT_WAIT, span, 0);
    }

    /** Queues an all-reduce behind all compute so far. When it runs is not known until the peers have got this far. */
    void queueAllReduce(Launch eventWait, Launch launch, Tensor payload) {
        long arrivalNs = Math.max(computeFreeNs, launch.call().endNs()) + COLLECTIVE_GAP_NS;
        pending.add(new PendingAllReduce(eventWait, launch, payload, arrivalNs));
    }

    /** When each queued all-reduce could start if the communication stream were free. */
    long[] arrivalsNs() {
        return pending.stream().mapToLong(PendingAllReduce::arrivalNs).toArray();
    }

    /** Runs the queued all-reduces, given when the last rank arrives at each. They end on all ranks at once. */
    List<Collective> runAllReduces(long[] lastArrivalsNs) {
        for (int i = 0; i < pending.size(); i++) {
            PendingAllReduce next = pending.get(i);
            long startNs = Math.max(next.arrivalNs(), communicationFreeNs + 3 * COLLECTIVE_GAP_NS);
            long joinedNs = Math.max(startNs, lastArrivalsNs[i]);
            long transitNs = cost.transitNs(next.payload().bytes());
            Span span = new Span(startNs, joinedNs + cost.alphaNs() + transitNs);
            awaitCompute(next.eventWait(), startNs - COLLECTIVE_GAP_NS);
            int taskId = nextCommunicationTaskId();
            events.collectives()
                    .add(new Collective(
                            next.launch(),
                            collectiveCount++,
                            next.payload(),
                            taskId,
                            span,
                            joinedNs - startNs,
                            transitNs,
                            new Collective.Route(
                                    Communication.ALL_REDUCE,
                                    group,
                                    peer,
                                    Communication.ALL_REDUCE.wireBytes(
                                            next.payload().bytes(),
                                            group.ranks().size()),
                                    transitNs)));
            communicationFreeNs = span.endNs();
        }
        pending.clear();
        return events.collectives();
    }

    int nextComputeTaskId() {
        computeTaskId = (computeTaskId + 1) % TASK_ID_LIMIT;
        return computeTaskId;
    }

    /** Hands over what has been launched since the last call. */
    Step.DeviceEvents takeEvents() {
        Step.DeviceEvents taken = events;
        events = Step.DeviceEvents.none();
        return taken;
    }

    private void awaitCompute(Launch launch, long endNs) {
        Span span = new Span(
                Math.max(communicationFreeNs + COLLECTIVE_GAP_NS, launch.call().endNs()), endNs);
        int taskId = nextCommunicationTaskId();
        events.tasks().add(new StreamTask(launch, StreamTask.Kind.EVENT_WAIT, Streams.COMMUNICATION, taskId, span, 0));
    }

    private int nextCommunicationTaskId() {
        communicationTaskId = (communicationTaskId + 1) % TASK_ID_LIMIT;
        return communicationTaskId;
    }

    private Span occupyCompute(Launch launch, long durationNs, long earliestEndNs) {
        long startNs = Math.max(computeFreeNs, launch.call().endNs()) + TASK_GAP_NS;
        computeFreeNs = Math.max(startNs + durationNs, earliestEndNs);
        return new Span(startNs, computeFreeNs);
    }

    private void addComputeTask(Launch launch, StreamTask.Kind kind, Span span, long bytes) {
        events.tasks().add(new StreamTask(launch, kind, Streams.COMPUTE, nextComputeTaskId(), span, bytes));
    }
}
