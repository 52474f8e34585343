package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.CollectiveKind;
import org.jspecify.annotations.Nullable;

/**
 * What two collectives must share to be one operation seen from two ranks.
 *
 * @param bytes {@link Missing#VALUE} where it is not recorded, or differs from rank to rank
 * @param replica rollout replicas that are set up alike repeat each other's group names
 */
public record CollectiveKey(
        String group,
        CollectiveKind kind,
        long bytes,
        @Nullable Integer replica) {
    /** Whether no rank can leave before the last has come, so that all leave at about the same time. */
    public boolean synchronizes() {
        return kind.canCarryGradients() || kind == CollectiveKind.ALL_GATHER || kind == CollectiveKind.ALL_TO_ALL;
    }
}
