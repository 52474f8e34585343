package dev.ridgeline.analysis.ranks;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.RankCaptures;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one collective.
 *
 * @param span from the run's origin
 * @param waitingNs until the last captured rank came; null if no other captured rank took part
 * @param exposedWaitingNs the part of that with no kernel beside it
 * @param late that rank
 * @param causedNs how long the others had been in it, summed, if this rank came last
 * @param betweenStages whether it joins different stages of a pipeline
 */
public record CollectiveWait(
        String name,
        int slice,
        TimeSpan span,
        @Nullable Long waitingNs,
        long exposedWaitingNs,
        @Nullable RankCaptures late,
        long causedNs,
        boolean betweenStages) {
    public @Nullable Long restNs() {
        return waitingNs == null ? null : span.durationNs() - waitingNs;
    }
}
