package dev.ridgeline.model;

/** Why one slice points at another. The ordinal is stored, so constants are only ever appended. */
public enum LinkKind {
    /** From a framework op to the device task that it caused. */
    ISSUE,
    /** From a runtime call to its device task. */
    LAUNCH,
    /** From an enqueue to its dequeue. */
    QUEUE,
    /** From a forward op to its backward node. */
    FORWARD_BACKWARD,
    /** From a host range to its device twin. */
    RANGE_TWIN,
    OTHER;

    private static final LinkKind[] BY_CODE = values();

    public static LinkKind of(int code) {
        return BY_CODE[code];
    }
}
