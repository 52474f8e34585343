package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.JobGraphs;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session at one moment. The last job's graph stays after it has gone.
 *
 * @param steps how many the job has finished
 * @param node where it has stopped; empty between steps
 * @param watchpoints by id
 */
public record DebugStatus(
        State state,
        @Nullable DebuggedJob job,
        int steps,
        String node,
        JobGraphs graphs,
        Map<Integer, Watchpoint> watchpoints) {
    public static final DebugStatus IDLE = new DebugStatus(State.PENDING, null, 0, "", JobGraphs.NONE, Map.of());

    /** The states of the protocol. */
    public enum State {
        /** No job, or one that has sent no graph yet. */
        PENDING,
        RECEIVE_GRAPH,
        /** The job is stopped, and its call for a command is held. */
        WAITING,
        /** The job is stopped, and busy with a command. */
        SENDING,
        RUNNING,
        /** The job's release is refused, and it can only be terminated. */
        MISMATCH
    }

    public boolean isStopped() {
        return state == State.WAITING || state == State.SENDING;
    }
}
