package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Tensor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A training process. The main thread sleeps while the autograd thread works, so one clock serves both. */
final class Host {
    private static final long ENTER_NS = 11_317;
    private static final long EXIT_NS = 4_273;
    private static final long BETWEEN_OPS_NS = 7_919;
    private static final long FRAME_NS = 1_931;
    private static final long ENQUEUE_NS = 8_647;
    private static final long QUEUE_LATENCY_NS = 5_381;
    private static final long DEQUEUE_MARGIN_NS = 2_459;
    private static final long CALL_NS = 16_763;

    private final Jitter jitter;
    private final Deque<OpenOp> openOps = new ArrayDeque<>();
    private final Deque<OpenFrame> openFrames = new ArrayDeque<>();
    private Step.HostEvents events = noEvents();
    private HostThread thread = HostThread.MAIN;
    private long nowNs;
    private long queueFreeNs;
    private long launchCount;
    private long frameCount;

    private static final class OpenOp {
        private final long startNs;
        private @Nullable Launch launch;

        OpenOp(long startNs) {
            this.startNs = startNs;
        }
    }

    private record OpenFrame(String name, long startNs, long id) {}

    Host(Jitter jitter, long startNs) {
        this.jitter = jitter;
        this.nowNs = startNs;
    }

    long nowNs() {
        return nowNs;
    }

    void work(long nominalNs) {
        nowNs += jitter.vary(nominalNs);
    }

    void waitUntil(long timeNs) {
        nowNs = Math.max(nowNs, timeNs);
    }

    void op(String name, Runnable body) {
        op(name, List.of(), HostOp.NO_SEQUENCE, body);
    }

    void op(String name, Tensor input, Runnable body) {
        op(name, List.of(input), HostOp.NO_SEQUENCE, body);
    }

    void op(String name, List<Tensor> inputs, long sequence, Runnable body) {
        work(BETWEEN_OPS_NS);
        OpenOp op = new OpenOp(nowNs);
        openOps.push(op);
        work(ENTER_NS);
        body.run();
        work(EXIT_NS);
        openOps.pop();
        List<String> callStack = thread == HostThread.MAIN
                ? openFrames.stream().map(OpenFrame::name).toList()
                : List.of();
        events.ops().add(new HostOp(name, thread, new Span(op.startNs, nowNs), inputs, sequence, callStack, op.launch));
    }

    /** Sends a request from the innermost open op. */
    Launch launch(Launch.Kind kind, String api) {
        OpenOp op = openOps.element();
        Span enqueue = Span.lasting(nowNs, jitter.vary(ENQUEUE_NS));
        long dequeueStartNs = Math.max(enqueue.endNs(), queueFreeNs) + QUEUE_LATENCY_NS;
        Span call = Span.lasting(dequeueStartNs + DEQUEUE_MARGIN_NS, jitter.vary(CALL_NS));
        Span dequeue = new Span(dequeueStartNs, call.endNs() + DEQUEUE_MARGIN_NS);
        nowNs = enqueue.endNs();
        queueFreeNs = dequeue.endNs();
        Launch launch = new Launch(++launchCount, kind, api, thread, op.startNs, enqueue, dequeue, call);
        events.launches().add(launch);
        // The profiler does not link event records and waits to their ops.
        if (kind != Launch.Kind.EVENT) {
            op.launch = launch;
        }
        return launch;
    }

    void onAutogradThread(Runnable body) {
        thread = HostThread.AUTOGRAD;
        body.run();
        thread = HostThread.MAIN;
    }

    void enterFrame(String name) {
        work(FRAME_NS);
        openFrames.push(new OpenFrame(name, nowNs, ++frameCount));
    }

    void exitFrame() {
        work(FRAME_NS);
        OpenFrame frame = openFrames.pop();
        long parentId = openFrames.isEmpty() ? 0 : openFrames.element().id();
        events.frames().add(new PythonFrame(frame.name(), new Span(frame.startNs(), nowNs), frame.id(), parentId));
    }

    /** Hands over what has happened since the last call. */
    Step.HostEvents takeEvents() {
        Step.HostEvents taken = events;
        events = noEvents();
        return taken;
    }

    private static Step.HostEvents noEvents() {
        return new Step.HostEvents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
