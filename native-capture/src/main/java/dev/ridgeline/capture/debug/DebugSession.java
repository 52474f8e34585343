package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The state machine between a user and one job at a time. Any thread may call it, and none ever waits in it: a call
 * for a command is held by keeping its reply callback. What a user asks at the wrong time is a {@link CaptureException}.
 */
public final class DebugSession {
    public static final int WITHOUT_LIMIT = -1;

    private final SessionListener listener;
    private final LongSupplier clock;
    private DebugStatus.State state = DebugStatus.State.PENDING;
    private @Nullable DebuggedJob job;
    private JobGraphs graphs = JobGraphs.NONE;
    private CommandQueue queue = new CommandQueue(new Watchpoints());
    private @Nullable Consumer<Wire.EventReply> held;
    private int steps;
    private String node = "";
    private SessionListener.@Nullable Activity activity;
    private long activeSinceNs;
    private HeartbeatMonitor heartbeat = new HeartbeatMonitor();
    private boolean rechecking;
    private boolean graphRefused;

    /** What a job that was lost still knows, should it come back. */
    private @Nullable Lost lost;

    private record Lost(DebuggedJob job, Watchpoints watchpoints) {}

    /** @param clock nanoseconds since 1970 */
    DebugSession(SessionListener listener, LongSupplier clock) {
        this.listener = listener;
        this.clock = clock;
    }

    public synchronized DebugStatus status() {
        return new DebugStatus(state, job, steps, node, graphs, queue.watchpoints.all());
    }

    /** @param count {@link #WITHOUT_LIMIT} runs until a hit or a pause */
    public synchronized void run(int count) {
        resume(new PendingCommand.Run(count));
    }

    /** @param target empty for the next node */
    public synchronized void runTo(String target) {
        if (!stoppedJob().stopsAtNodes()) {
            throw new CaptureException("debug.only_gpu_nodes");
        }
        GraphNode wanted = target.isEmpty() ? null : graphs.only(target);
        if (wanted != null && wanted.isParameter()) {
            throw new CaptureException("debug.parameter_target", wanted.name());
        }
        resume(new PendingCommand.RunTo(wanted == null ? "" : wanted.name()));
    }

    /** The job stops at the end of its step. One that is stopped stays so. */
    public synchronized void pause() {
        if (state != DebugStatus.State.RUNNING && !queue.willRun()) {
            throw new CaptureException("debug.not_running");
        }
        queue.dropRuns();
        submit(new PendingCommand.Run(0));
    }

    /** Ends the job's training at its next stop. */
    public synchronized void terminate() {
        connectedJob();
        queue.dropAll();
        submit(new PendingCommand.Exit());
    }

    /** Returns its id. A running job learns of it at the end of its step. */
    public synchronized int watch(Watchpoint watch) {
        if (state != DebugStatus.State.RUNNING) {
            stoppedJob();
        }
        int id = queue.watchpoints.add(watch, connectedJob(), graphs);
        submit(new PendingCommand.Sync(id));
        return id;
    }

    public synchronized void unwatch(int id) {
        queue.watchpoints.remove(id);
        submit(new PendingCommand.Sync(id));
    }

    /** Tests the watchpoints on the tensors that the job holds now. */
    public synchronized void recheck() {
        if (!stoppedJob().isAtLeast(1, 1)) {
            throw new CaptureException("debug.recheck_version");
        }
        queue.watchpoints.takeUnchecked();
        submit(new PendingCommand.Recheck());
    }

    /** The answer comes on one of the server's threads, also if the job leaves. */
    public synchronized CompletableFuture<Tensor> view(GraphNode of, int slot, boolean previous) {
        Wire.ViewCMD.Level level =
                stoppedJob().isAtLeast(1, 5) ? Wire.ViewCMD.Level.LEVEL_BASE : Wire.ViewCMD.Level.LEVEL_VALUE;
        PendingCommand.View view = new PendingCommand.View(
                WireGraph.TensorProto.newBuilder()
                        .setNodeName(of.name())
                        .setSlot(String.valueOf(slot))
                        .setIter(previous ? "prev" : "")
                        .setTruncate(of.isParameter())
                        .build(),
                level,
                new CompletableFuture<>());
        submit(view);
        return view.answer();
    }

    synchronized void submit(PendingCommand command) {
        queue.add(command);
        if (held != null) {
            serve(held);
        }
        listener.changed(status());
    }

    synchronized Wire.EventReply onMetadata(Wire.Metadata metadata) {
        if (metadata.getTrainingDone()) {
            end(SessionListener.Ending.FINISHED);
            return DebuggerReplies.OK;
        }
        DebuggedJob next = DebuggedJob.of(metadata);
        if (job == null) {
            begin(next);
        } else {
            listener.warn(WarningCode.RESTARTED, Message.of("debug.restarted"));
            reset();
            job = next;
            graphs = JobGraphs.NONE;
        }
        if (!next.isKnown()) {
            state = DebugStatus.State.MISMATCH;
            listener.warn(WarningCode.VERSION, Message.of("debug.version_refused", next.title()));
        } else if (next.isAtLeast(2, 4)) {
            listener.warn(WarningCode.VERSION, Message.of("debug.version_newer", next.title()));
        }
        listener.changed(status());
        return DebuggerReplies.welcome(next);
    }

    /** @throws Unusable if all graphs together are too large */
    synchronized void onGraph(List<GraphNode> graph) {
        if (state == DebugStatus.State.MISMATCH) {
            return;
        }
        if (job == null) {
            begin(DebuggedJob.of(Wire.Metadata.getDefaultInstance()));
        }
        graphs = graphs.with(graph);
        state = state == DebugStatus.State.PENDING ? DebugStatus.State.RECEIVE_GRAPH : state;
        listener.changed(status());
    }

    /** The job can still be stepped, where the protocol's FAILED would end its training. */
    synchronized void onGraphRefused() {
        graphRefused = job != null;
    }

    /** A job calls again for some 15 s after its connection drops, and does not announce itself then. It gets a new record. */
    synchronized void onReconnect() {
        if (job == null && lost != null) {
            job = lost.job;
            queue = new CommandQueue(lost.watchpoints);
            lost = null;
            state = DebugStatus.State.RECEIVE_GRAPH;
            listener.began(job);
            listener.warn(WarningCode.JOB_BACK, Message.of("debug.back", steps));
        }
    }

    synchronized void onWait(Wire.Metadata position, Consumer<Wire.EventReply> reply) {
        if (state == DebugStatus.State.PENDING && !queue.willExit() && !graphRefused) {
            reply.accept(DebuggerReplies.FAILED);
            return;
        }
        release();
        if (activity != SessionListener.Activity.PAUSE) {
            // Some releases raise their counter only after the stop, so the replies are counted too.
            boolean stepped = activity == SessionListener.Activity.STEP
                    || (activity == SessionListener.Activity.NODE
                            && position.getCurNode().isEmpty());
            steps = Math.max(position.getCurStep(), steps + (stepped ? 1 : 0));
            turnTo(null);
        }
        node = position.getCurNode();
        serve(reply);
        listener.changed(status());
    }

    synchronized HitBatch newHits() {
        return new HitBatch(graphs, clock.getAsLong(), steps + (state == DebugStatus.State.RUNNING ? 1 : 0));
    }

    /** A hit keeps the job stopped at its next call. */
    synchronized void onHits(HitBatch batch) {
        batch.omissions().forEach(omission -> listener.warn(WarningCode.HITS_SKIPPED, omission));
        if (!batch.hits().isEmpty()) {
            if (state == DebugStatus.State.RUNNING || rechecking) {
                queue.dropRuns();
            }
            queue.stopOwing();
            listener.hit(batch.hits());
        }
    }

    synchronized void onTensor(Tensor tensor) {
        queue.answer(tensor);
    }

    synchronized void onTensorBase(Wire.TensorBase base) {
        queue.answer(base);
    }

    synchronized Wire.EventReply onHeartbeat(int periodS) {
        return heartbeat.onHeartbeat(periodS, clock.getAsLong()) ? DebuggerReplies.OK : DebuggerReplies.FAILED;
    }

    synchronized void checkHeartbeat() {
        if (heartbeat.hasStopped(clock.getAsLong())) {
            lose(Message.of("debug.no_heartbeat", heartbeat.timeoutS()));
        }
    }

    synchronized void lose(Message how) {
        if (job != null) {
            lost = state == DebugStatus.State.PENDING || state == DebugStatus.State.MISMATCH
                    ? null
                    : new Lost(job, queue.watchpoints);
            listener.warn(WarningCode.JOB_LOST, Message.of("debug.vanished", steps, how));
        }
        end(SessionListener.Ending.LOST);
    }

    synchronized void warn(WarningCode code, Message message) {
        listener.warn(code, message);
    }

    synchronized void end(SessionListener.Ending ending) {
        heartbeat = new HeartbeatMonitor();
        if (job != null) {
            if (activity == SessionListener.Activity.STEP) {
                // It never came back from this one.
                activity = SessionListener.Activity.UNFINISHED_STEP;
            }
            reset();
            job = null;
            listener.changed(status());
            listener.ended(ending, clock.getAsLong());
        }
    }

    private void begin(DebuggedJob next) {
        job = next;
        lost = null;
        steps = 0;
        graphs = JobGraphs.NONE;
        listener.began(next);
    }

    private void reset() {
        turnTo(null);
        release();
        queue.dropAll();
        queue = new CommandQueue(new Watchpoints());
        graphRefused = false;
        state = DebugStatus.State.PENDING;
        node = "";
    }

    private void release() {
        if (held != null) {
            held.accept(DebuggerReplies.FAILED);
            held = null;
        }
    }

    private void resume(PendingCommand run) {
        if (stoppedJob().isAtLeast(1, 1) && queue.watchpoints.takeUnchecked() && steps == 0) {
            queue.add(new PendingCommand.Recheck());
        }
        submit(run);
    }

    private void serve(Consumer<Wire.EventReply> caller) {
        Wire.EventReply reply = queue.next(node).orElse(null);
        held = reply == null ? caller : null;
        rechecking = Objects.equals(reply, DebuggerReplies.RECHECK);
        if (reply == null) {
            state = state == DebugStatus.State.MISMATCH ? state : DebugStatus.State.WAITING;
            if (activity == null) {
                turnTo(SessionListener.Activity.PAUSE);
            }
            return;
        }
        state = DebugStatus.State.SENDING;
        if (reply.equals(DebuggerReplies.STEP) || reply.equals(DebuggerReplies.NEXT_NODE)) {
            state = DebugStatus.State.RUNNING;
            turnTo(reply.equals(DebuggerReplies.STEP) ? SessionListener.Activity.STEP : SessionListener.Activity.NODE);
        }
        caller.accept(reply);
        if (reply.equals(DebuggerReplies.EXIT)) {
            end(SessionListener.Ending.TERMINATED);
        }
    }

    private void turnTo(SessionListener.@Nullable Activity next) {
        long nowNs = clock.getAsLong();
        if (activity != null) {
            listener.spent(activity, activeSinceNs, nowNs, steps);
        }
        activity = next;
        activeSinceNs = nowNs;
    }

    private DebuggedJob connectedJob() {
        if (job == null) {
            throw new CaptureException("debug.not_connected");
        }
        return job;
    }

    private DebuggedJob stoppedJob() {
        DebuggedJob connected = connectedJob();
        if (!status().isStopped() || queue.willRun()) {
            throw new CaptureException(
                    switch (state) {
                        case MISMATCH -> Message.of("debug.only_terminate");
                        case PENDING, RECEIVE_GRAPH -> Message.of("debug.not_ready");
                        default -> Message.of("debug.running");
                    });
        }
        return connected;
    }
}
