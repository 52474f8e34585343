package dev.ridgeline.model;

/** The kind of a communication op. The ordinal is stored, so constants are only ever appended. */
public enum CollectiveKind {
    NONE,
    UNKNOWN,
    ALL_REDUCE,
    REDUCE_SCATTER,
    ALL_GATHER,
    BROADCAST,
    ALL_TO_ALL,
    REDUCE,
    SEND,
    RECEIVE,
    SEND_RECEIVE;

    private static final CollectiveKind[] BY_CODE = values();

    public static CollectiveKind of(int code) {
        return BY_CODE[code];
    }

    public boolean canCarryGradients() {
        return this == ALL_REDUCE || this == REDUCE_SCATTER;
    }
}
