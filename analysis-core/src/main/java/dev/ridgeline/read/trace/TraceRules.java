package dev.ridgeline.read.trace;

import dev.ridgeline.model.SliceKind;
import org.jspecify.annotations.Nullable;

/** How a particular file departs from the usual reading of trace events. It is asked from several threads. */
public interface TraceRules {
    TraceRules USUAL = new TraceRules() {};

    /** For a trace whose header says that the job has no device. */
    TraceRules WITHOUT_DEVICE = new TraceRules() {};

    /** Whether to keep the slices of that name. */
    default boolean keeps(String name) {
        return true;
    }

    /** The kind of every slice in that process, for a file that does not name its processes. */
    default @Nullable SliceKind kindIn(String process) {
        return null;
    }

    /** The argument that holds a slice's full name, if its own is only a short one. */
    default @Nullable String nameArgument() {
        return null;
    }

    /** The argument that holds a kernel's operator type. */
    default @Nullable String typeArgument() {
        return null;
    }

    /** Added to every time in the file. */
    default long shiftNs() {
        return 0;
    }
}
