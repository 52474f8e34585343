package dev.ridgeline.result;

import org.jspecify.annotations.Nullable;

/** The time of one category on a step's critical path. */
public interface CriticalPathPart {
    @Nullable
    String role();

    @Nullable
    String step();

    /** One of the words of the {@code path} command. */
    String category();

    long criticalNs();

    long stepNs();
}
