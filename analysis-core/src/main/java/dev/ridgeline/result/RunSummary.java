package dev.ridgeline.result;

import java.util.List;

/** One job in the workspace. */
public interface RunSummary {
    String name();

    /** The recorded time from which the run's positions count. */
    long originNs();

    long durationNs();

    int captureCount();

    /** The known ranks, ascending. */
    List<Integer> ranks();

    List<String> roles();

    /** Whether any capture was cut short. */
    boolean partial();

    /** Where the run was imported from; the folder may be gone. */
    String source();
}
