package dev.ridgeline.dialect;

import java.util.regex.Pattern;

/** How the kinds of trace-event file begin. */
public final class TraceEventNames {
    /** An object whose first key is an event's, as in JSON Lines. */
    private static final Pattern EVENT_FIRST = Pattern.compile("\\{\\s*\"(?:ph|name|cat|pid|tid|ts|dur|args)\"\\s*:");

    private static final Pattern KINETO_EVENT =
            Pattern.compile("\"cat\"\\s*:\\s*\"(?:user_annotation|cuda_runtime|gpu_memcpy|ac2g)\"|\"Ev Idx\"");

    private TraceEventNames() {}

    public static boolean startsWithEvent(String head) {
        return EVENT_FIRST.matcher(head).lookingAt() && !head.contains("\"traceEvents\"");
    }

    /** For a trace whose header, if any, comes after its events. */
    public static boolean showsKineto(String head) {
        return KINETO_EVENT.matcher(head).find();
    }
}
