package dev.ridgeline.capture.debug;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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

    default void began(DebuggedJob job) {}

    /** Follows {@link #began}, unless no record can be written. */
    default void recording(DebugRecording recording) {}

    default void changed(DebugStatus status) {}

    /** @param steps finished by its end */
    default void spent(Activity activity, long startNs, long endNs, int steps) {}

    /** The earliest in the graph comes first. */
    default void hit(List<WatchpointHit> hits) {}

    default void warn(WarningCode code, Message message) {}

    default void ended(Ending ending, long timeNs) {}
}
