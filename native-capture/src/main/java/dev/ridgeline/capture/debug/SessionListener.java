package dev.ridgeline.capture.debug;

import java.util.List;

/** Hears a session from any thread, under its lock, and so must not call it. Times are nanoseconds since 1970. */
public interface SessionListener {
    /** What a job did between two of its calls. */
    enum Activity {
        STEP,
        UNFINISHED_STEP,
        NODE,
        PAUSE
    }

    /** How a job left. */
    enum Ending {
        FINISHED,
        TERMINATED,
        LOST,
        ABANDONED
    }

    default void began(Job job) {}

    /** Follows {@link #began}, unless no record can be written. */
    default void recording(Recording recording) {}

    default void changed(Status status) {}

    /** @param steps finished by its end */
    default void spent(Activity activity, long startNs, long endNs, int steps) {}

    /** The earliest in the graph comes first. */
    default void hit(List<Hit> hits) {}

    default void warn(String code, String message) {}

    default void ended(Ending ending, long timeNs) {}
}
