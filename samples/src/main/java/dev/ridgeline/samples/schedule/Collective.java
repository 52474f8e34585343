package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Communication;
import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.Tensor;
import java.util.List;

/**
 * One rank's part in a collective: it waits for its peers, pays the start-up cost, then transfers.
 *
 * @param sequence counts the rank's calls in the group from 0
 * @param waitNs from this rank's start to the last rank's
 */
public record Collective(
        Launch launch, long sequence, Tensor payload, int taskId, Span span, long waitNs, long transitNs, Route route) {
    private static final long HANDSHAKE_NS = 20;

    /**
     * Whom it talks to, and how much.
     *
     * @param linkNs how long the link to the peer is busy
     */
    public record Route(Communication kind, Group group, int peer, long wireBytes, long linkNs) {}

    /** A step of the collective, on one of the group's planes. */
    public record SubTask(Kind kind, int plane, Span span, long bytes) {
        /** What a sub-task does. */
        public enum Kind {
            NOTIFY_WAIT,
            REDUCE,
            COPY
        }
    }

    /** The wait for peers as the profiler sees it: even the last rank to join spends a moment of its start-up there. */
    public long notifyWaitNs() {
        return Math.min(waitNs + HANDSHAKE_NS, span.durationNs() - transitNs);
    }

    public long idleNs() {
        return span.durationNs() - transitNs - notifyWaitNs();
    }

    public List<SubTask> subTasks() {
        Span reduce = Span.lasting(span.endNs() - transitNs, transitNs / 2);
        return List.of(
                new SubTask(SubTask.Kind.NOTIFY_WAIT, 1, Span.lasting(span.startNs(), notifyWaitNs()), 0),
                new SubTask(SubTask.Kind.REDUCE, 0, reduce, payload.bytes()),
                new SubTask(SubTask.Kind.COPY, 1, new Span(reduce.endNs(), span.endNs()), payload.bytes()));
    }
}
