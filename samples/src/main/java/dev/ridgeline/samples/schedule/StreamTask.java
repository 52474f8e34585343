package dev.ridgeline.samples.schedule;

/** A device task that is neither compute nor communication. Only a copy has bytes. */
public record StreamTask(Launch launch, Kind kind, int stream, int taskId, Span span, long bytes) {
    /** Named as the profiler names the tasks. */
    public enum Kind {
        MEMCPY_ASYNC,
        EVENT_RECORD,
        EVENT_WAIT
    }
}
