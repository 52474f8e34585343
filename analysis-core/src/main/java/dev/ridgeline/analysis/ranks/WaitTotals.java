package dev.ridgeline.analysis.ranks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.RankCaptures;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The waiting in some collectives of one rank. A figure is null while none of them is paired. */
public final class WaitTotals {
    private int collectives;
    private int paired;
    private int cameLast;
    private long pairedNs;
    private long waitingNs;
    private long causedNs;
    private long unexplainedNs;
    private long amongPeersNs;
    private long betweenStagesNs;
    private @Nullable StepRow<CollectiveWait> worstCaused;
    private @Nullable StepRow<CollectiveWait> worstUnexplained;
    private long worstUnexplainedNs;
    private final Set<String> lastRanks = new HashSet<>(2);

    /** @param beyondTransitNs what neither transfer nor a captured rank explains, where a rank of the group is missing */
    void add(StepRow<CollectiveWait> row, boolean isLast, long beyondTransitNs) {
        CollectiveWait wait = row.figures();
        collectives++;
        unexplainedNs += beyondTransitNs;
        if (beyondTransitNs > worstUnexplainedNs) {
            worstUnexplainedNs = beyondTransitNs;
            worstUnexplained = row;
        }
        if (wait.waitingNs() != null) {
            paired++;
            lastRanks.add(requireNonNull(wait.late()).key());
            cameLast += isLast ? 1 : 0;
            pairedNs += wait.span().durationNs();
            waitingNs += wait.waitingNs();
            causedNs += wait.causedNs();
            if (wait.betweenStages()) {
                betweenStagesNs += wait.exposedWaitingNs();
            } else {
                amongPeersNs += wait.exposedWaitingNs();
                worstCaused = worstCaused == null
                                || wait.causedNs() > worstCaused.figures().causedNs()
                        ? row
                        : worstCaused;
            }
        }
    }

    public int collectives() {
        return collectives;
    }

    public int paired() {
        return paired;
    }

    /** Whether that rank came last to any of these collectives. */
    public boolean waitedFor(RankCaptures rank) {
        return lastRanks.contains(rank.key());
    }

    public @Nullable Integer cameLast() {
        return paired == 0 ? null : cameLast;
    }

    public @Nullable Long waitingNs() {
        return paired == 0 ? null : waitingNs;
    }

    public @Nullable Long restNs() {
        return paired == 0 ? null : pairedNs - waitingNs;
    }

    public @Nullable Long causedNs() {
        return paired == 0 ? null : causedNs;
    }

    /** Null unless ranks are missing and transit times are known. */
    public @Nullable Long unexplainedNs() {
        return worstUnexplained == null ? null : unexplainedNs;
    }

    /** The waiting within its stage that had no kernel beside it. */
    public long amongPeersNs() {
        return amongPeersNs;
    }

    /** The same for other stages. */
    public long betweenStagesNs() {
        return betweenStagesNs;
    }

    /** Within its stage. */
    public Optional<StepRow<CollectiveWait>> worstCaused() {
        return Optional.ofNullable(worstCaused);
    }

    public Optional<StepRow<CollectiveWait>> worstUnexplained() {
        return Optional.ofNullable(worstUnexplained);
    }
}
