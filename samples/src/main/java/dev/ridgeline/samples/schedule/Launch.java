package dev.ridgeline.samples.schedule;

/**
 * One request's way from a framework op, through the task queue, to CANN.
 *
 * @param id unique within a rank; it serves as the connection id and the correlation id
 * @param opStartNs the start of the innermost op that made the request
 */
public record Launch(
        long id, Kind kind, String api, HostThread thread, long opStartNs, Span enqueue, Span dequeue, Span call) {
    /** What is asked of the device. */
    public enum Kind {
        KERNEL,
        COLLECTIVE,
        COPY,
        EVENT
    }

    /** Whether CANN records the call as a node launch rather than under the function's own name. */
    public boolean isNode() {
        return kind == Kind.KERNEL || kind == Kind.COLLECTIVE;
    }
}
