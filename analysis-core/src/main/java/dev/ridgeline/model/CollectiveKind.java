package dev.ridgeline.model;

import java.util.Locale;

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

    public boolean isPointToPoint() {
        return this == SEND || this == RECEIVE || this == SEND_RECEIVE;
    }

    /** NCCL runs all of these in one kernel, so only the call tells them apart. */
    public boolean isCarrierOf(CollectiveKind called) {
        return this == SEND_RECEIVE && (called == ALL_TO_ALL || called.isPointToPoint());
    }

    /** The kind that a name speaks of, however it is spelled. */
    public static CollectiveKind namedIn(String name) {
        String word = name.substring(name.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .replace("_", "");
        if (word.contains("allreduce")) {
            return ALL_REDUCE;
        } else if (word.contains("reducescatter")) {
            return REDUCE_SCATTER;
        } else if (word.contains("allgather")) {
            return ALL_GATHER;
        } else if (word.contains("broadcast")) {
            return BROADCAST;
        } else if (word.contains("alltoall")) {
            return ALL_TO_ALL;
        } else if (word.contains("sendrecv")) {
            return SEND_RECEIVE;
        } else if (word.contains("receive") || word.contains("recv")) {
            return RECEIVE;
        } else if (word.contains("send")) {
            return SEND;
        }
        return word.contains("reduce") ? REDUCE : UNKNOWN;
    }
}
