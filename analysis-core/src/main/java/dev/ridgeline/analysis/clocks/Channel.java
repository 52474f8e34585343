package dev.ridgeline.analysis.clocks;

import dev.ridgeline.model.Collective;

/**
 * What two collectives must share to be one operation seen from two ranks.
 *
 * @param bytes {@link Unknown#VALUE} where it is not recorded, or differs from rank to rank
 */
public record Channel(String group, Collective kind, long bytes) {
    /** Whether no rank can leave before the last has come, so that all leave at about the same time. */
    boolean synchronizes() {
        return kind.canCarryGradients() || kind == Collective.ALL_GATHER || kind == Collective.ALL_TO_ALL;
    }
}
