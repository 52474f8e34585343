package dev.ridgeline.analysis.idle;

import dev.ridgeline.text.Message;
import java.util.Locale;

/** Why a device had nothing to run. */
public enum IdleCause {
    /** The host had not yet sent the next task, for none of the next five reasons. */
    HOST_LATE,
    /** The host waited for the device to finish, and only then went on. */
    SYNC,
    DATA_LOADER,
    GARBAGE_COLLECTION,
    COMPILATION,
    /** The allocator took memory from the driver, or gave it back. */
    ALLOCATOR,
    /** The RL driver had not yet called the rank's next role. */
    BETWEEN_ROLES,
    /** The next task was sent, but stood behind a copy. */
    COPY,
    /** The next task was sent, but its stream waited for an event. */
    EVENT_WAIT,
    /** The device's own short pause between two tasks that were both sent. */
    TASK_START,
    UNKNOWN;

    public boolean isOfHost() {
        return compareTo(ALLOCATOR) <= 0;
    }

    public Message remedy() {
        return Message.of("idle.remedy." + name().toLowerCase(Locale.ROOT));
    }
}
