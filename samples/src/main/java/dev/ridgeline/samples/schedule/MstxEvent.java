package dev.ridgeline.samples.schedule;

import org.jspecify.annotations.Nullable;

/** A user's annotation. A mark has no length, and only a range given a stream has a twin on the device. */
public record MstxEvent(
        String message,
        Kind kind,
        String domain,
        HostThread thread,
        Span span,
        @Nullable Twin twin) {
    public static final String DEFAULT_DOMAIN = "default";

    /** Declared in the order of the database's codes. */
    public enum Kind {
        MARK("marker"),
        PUSH_POP("push/pop"),
        START_END("start/end");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** The range as the compute stream saw it. */
    public record Twin(long connectionId, int taskId, Span span) {}
}
