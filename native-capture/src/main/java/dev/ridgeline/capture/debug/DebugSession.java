package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Graphs;
import dev.ridgeline.capture.debug.graph.Node;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.capture.machine.CaptureException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The state machine between a user and one job at a time. Any thread may call it, and none ever waits in it: a call
 * for a command is held by keeping its way back. What a user asks at the wrong time is a {@link CaptureException}.
 */
public final class DebugSession {
    public static final int WITHOUT_LIMIT = -1;

    private final SessionListener listener;
    private final LongSupplier clock;
    private Status.State state = Status.State.PENDING;
    private @Nullable Job job;
    private Graphs graphs = Graphs.NONE;
    private CommandQueue queue = new CommandQueue(new Watchpoints());
    private @Nullable Consumer<Wire.EventReply> held;
    private int steps;
    private String node = "";
    private SessionListener.@Nullable Activity activity;
    private long activeSinceNs;
    private Pulse pulse = new Pulse();
    private boolean rechecking;
    private boolean graphRefused;

    /** What a job that was lost still knows, should it come back. */
    private @Nullable Lost lost;

    private record Lost(Job job, Watchpoints watchpoints) {}

    /** @param clock nanoseconds since 1970 */
    DebugSession(SessionListener listener, LongSupplier clock) {
        this.listener = listener;
        this.clock = clock;
    }

    public synchronized Status status() {
        return new Status(state, job, steps, node, graphs, queue.watchpoints.all());
    }

    /** @param count {@link #WITHOUT_LIMIT} runs until a hit or a pause */
    public synchronized void run(int count) {
        resume(new Command.Run(count));
    }

    /** @param target empty for the next node */
    public synchronized void runTo(String target) {
        if (!stoppedJob().stopsAtNodes()) {
            throw new CaptureException("Only a job on a GPU stops at nodes; this one stops between steps.");
        }
        Node wanted = target.isEmpty() ? null : graphs.only(target);
        if (wanted != null && wanted.isParameter()) {
            throw new CaptureException(
                    "%s is a parameter, and a job stops at operators only.".formatted(wanted.name()));
        }
        resume(new Command.RunTo(wanted == null ? "" : wanted.name()));
    }

    /** The job stops at the end of its step. One that is stopped stays so. */
    public synchronized void pause() {
        if (state != Status.State.RUNNING && !queue.willRun()) {
            throw new CaptureException("No job is running.");
        }
        queue.dropRuns();
        submit(new Command.Run(0));
    }

    /** Ends the job's training at its next stop. */
    public synchronized void terminate() {
        connectedJob();
        queue.dropAll();
        submit(new Command.Exit());
    }

    /** Returns its id. A running job learns of it at the end of its step. */
    public synchronized int watch(Watch watch) {
        if (state != Status.State.RUNNING) {
            stoppedJob();
        }
        int id = queue.watchpoints.add(watch, connectedJob(), graphs);
        submit(new Command.Sync(id));
        return id;
    }

    public synchronized void unwatch(int id) {
        queue.watchpoints.remove(id);
        submit(new Command.Sync(id));
    }

    /** Tests the watchpoints on the tensors that the job holds now. */
    public synchronized void recheck() {
        if (!stoppedJob().isAtLeast(1, 1)) {
            throw new CaptureException("Checking again needs MindSpore 1.1 or later.");
        }
        queue.watchpoints.takeUnchecked();
        submit(new Command.Recheck());
    }

    /** The answer comes on one of the server's threads, also if the job leaves. */
    public synchronized CompletableFuture<Tensor> view(Node of, int slot, boolean previous) {
        Wire.ViewCMD.Level level =
                stoppedJob().isAtLeast(1, 5) ? Wire.ViewCMD.Level.LEVEL_BASE : Wire.ViewCMD.Level.LEVEL_VALUE;
        Command.View view = new Command.View(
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

    synchronized void submit(Command command) {
        queue.add(command);
        if (held != null) {
            serve(held);
        }
        listener.changed(status());
    }

    synchronized Wire.EventReply onMetadata(Wire.Metadata metadata) {
        if (metadata.getTrainingDone()) {
            end(SessionListener.Ending.FINISHED);
            return Replies.OK;
        }
        Job next = Job.of(metadata);
        if (job == null) {
            begin(next);
        } else {
            listener.warn(
                    "restarted",
                    "The job has announced itself anew, so its graphs and watchpoints are dropped. The record goes on.");
            reset();
            job = next;
            graphs = Graphs.NONE;
        }
        if (!next.isKnown()) {
            state = Status.State.MISMATCH;
            listener.warn(
                    "version",
                    "%s is refused: only 1.0 to 2.3 are known to speak this protocol. It can only be terminated."
                            .formatted(next.title()));
        } else if (next.isAtLeast(2, 4)) {
            listener.warn(
                    "version",
                    "%s is newer than 2.3, the last release known to speak this protocol.".formatted(next.title()));
        }
        listener.changed(status());
        return Replies.welcome(next);
    }

    /** @throws Unusable if all graphs together are too large */
    synchronized void onGraph(List<Node> graph) {
        if (state == Status.State.MISMATCH) {
            return;
        }
        if (job == null) {
            begin(Job.of(Wire.Metadata.getDefaultInstance()));
        }
        graphs = graphs.with(graph);
        state = state == Status.State.PENDING ? Status.State.RECEIVE_GRAPH : state;
        listener.changed(status());
    }

    /** The job can still be stepped, where the protocol's FAILED would end its training. */
    synchronized void onGraphRefused() {
        graphRefused = job != null;
    }

    /** A job calls again for some 15 s after its connection drops, and does not announce itself then. It gets a new record. */
    synchronized void welcomeBack() {
        if (job == null && lost != null) {
            job = lost.job;
            queue = new CommandQueue(lost.watchpoints);
            lost = null;
            state = Status.State.RECEIVE_GRAPH;
            listener.began(job);
            listener.warn("job_back", "The job is back after step %d.".formatted(steps));
        }
    }

    synchronized void onWait(Wire.Metadata position, Consumer<Wire.EventReply> reply) {
        if (state == Status.State.PENDING && !queue.willExit() && !graphRefused) {
            reply.accept(Replies.FAILED);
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
        return new HitBatch(graphs, clock.getAsLong(), steps + (state == Status.State.RUNNING ? 1 : 0));
    }

    /** A hit keeps the job stopped at its next call. */
    synchronized void onHits(HitBatch batch) {
        batch.omissions().forEach(omission -> listener.warn("hits_skipped", omission));
        if (!batch.hits().isEmpty()) {
            if (state == Status.State.RUNNING || rechecking) {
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
        return pulse.hear(periodS, clock.getAsLong()) ? Replies.OK : Replies.FAILED;
    }

    synchronized void checkPulse() {
        if (pulse.hasStopped(clock.getAsLong())) {
            lose("it has sent no heartbeat for %d s".formatted(pulse.patienceS()));
        }
    }

    synchronized void lose(String how) {
        if (job != null) {
            lost = state == Status.State.PENDING || state == Status.State.MISMATCH
                    ? null
                    : new Lost(job, queue.watchpoints);
            listener.warn(
                    "job_lost",
                    "The job has vanished after step %d: %s. Its own log says why. What was recorded is kept."
                            .formatted(steps, how));
        }
        end(SessionListener.Ending.LOST);
    }

    synchronized void warn(String code, String message) {
        listener.warn(code, message);
    }

    synchronized void end(SessionListener.Ending ending) {
        pulse = new Pulse();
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

    private void begin(Job next) {
        job = next;
        lost = null;
        steps = 0;
        graphs = Graphs.NONE;
        listener.began(next);
    }

    private void reset() {
        turnTo(null);
        release();
        queue.dropAll();
        queue = new CommandQueue(new Watchpoints());
        graphRefused = false;
        state = Status.State.PENDING;
        node = "";
    }

    private void release() {
        if (held != null) {
            held.accept(Replies.FAILED);
            held = null;
        }
    }

    private void resume(Command run) {
        if (stoppedJob().isAtLeast(1, 1) && queue.watchpoints.takeUnchecked() && steps == 0) {
            queue.add(new Command.Recheck());
        }
        submit(run);
    }

    private void serve(Consumer<Wire.EventReply> caller) {
        Wire.EventReply reply = queue.next(node).orElse(null);
        held = reply == null ? caller : null;
        rechecking = Objects.equals(reply, Replies.RECHECK);
        if (reply == null) {
            state = state == Status.State.MISMATCH ? state : Status.State.WAITING;
            if (activity == null) {
                turnTo(SessionListener.Activity.PAUSE);
            }
            return;
        }
        state = Status.State.SENDING;
        if (reply.equals(Replies.STEP) || reply.equals(Replies.NEXT_NODE)) {
            state = Status.State.RUNNING;
            turnTo(reply.equals(Replies.STEP) ? SessionListener.Activity.STEP : SessionListener.Activity.NODE);
        }
        caller.accept(reply);
        if (reply.equals(Replies.EXIT)) {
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

    private Job connectedJob() {
        if (job == null) {
            throw new CaptureException("No job is connected.");
        }
        return job;
    }

    private Job stoppedJob() {
        Job connected = connectedJob();
        if (!status().isStopped() || queue.willRun()) {
            throw new CaptureException(
                    switch (state) {
                        case MISMATCH -> "This job's release is refused, so it can only be terminated.";
                        case PENDING, RECEIVE_GRAPH -> "The job is not ready yet: it stops once it has sent its graph.";
                        default -> "The job is running. Pause it first.";
                    });
        }
        return connected;
    }
}
