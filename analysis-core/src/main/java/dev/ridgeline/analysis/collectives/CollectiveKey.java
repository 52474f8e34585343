package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.CollectiveKind;

/**
 * What two collectives must share to be one operation seen from two ranks.
 *
 * @param bytes {@link Missing#VALUE} where it is not recorded, or differs from rank to rank
 *
 */
public record CollectiveKey(GroupKey group, CollectiveKind kind, long bytes) {
    /** Whether no rank can leave before the last has come, so that all leave at about the same time. */
    public boolean synchronizes() {
        return kind.canCarryGradients() || kind == CollectiveKind.ALL_GATHER || kind == CollectiveKind.ALL_TO_ALL;
    }

    /** Where nothing is known of NCCL's SendRecv kernel, it may as well be an all-to-all. */
    public boolean isPointToPoint() {
        return kind.isPointToPoint()
                && !(kind == CollectiveKind.SEND_RECEIVE && group.id().isEmpty());
    }
}
