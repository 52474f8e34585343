package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;

/** One collective on all the captured ranks that took part, or a send with its receive. Times are on the run's clock. */
public final class Match {
    /** What the clocks may still be off by. */
    static final long SLACK_NS = 500_000;

    public int ranks;

    /** The lowest and the highest place among the run's ranks. A send has no others. */
    public int lowestRank;

    public int highestRank;

    /** The place of the rank that came last. */
    public int lastRank;

    public long lastStartNs = Long.MIN_VALUE;
    /** The place of the rank that came first. */
    public int firstRank;

    public long firstStartNs = Long.MAX_VALUE;
    public long shortestNs = Long.MAX_VALUE;

    /** The largest that any rank states. The vendor books a message on only one of its ends. */
    public long transitNs = Missing.VALUE;

    public long wireBytes = Missing.VALUE;

    /** How long the others had been in it when the last rank came. */
    public long causedNs;

    long firstSeenEndNs;
    long firstEndNs = Long.MAX_VALUE;

    void add(int rankIndex, CollectiveCall call) {
        TimeSpan span = call.aligned();
        if (ranks++ == 0) {
            lowestRank = rankIndex;
            firstSeenEndNs = span.endNs();
        }
        highestRank = rankIndex;
        if (span.startNs() > lastStartNs) {
            lastStartNs = span.startNs();
            lastRank = rankIndex;
        }
        if (span.startNs() < firstStartNs) {
            firstStartNs = span.startNs();
            firstRank = rankIndex;
        }
        firstEndNs = Math.min(firstEndNs, span.endNs());
        shortestNs = Math.min(shortestNs, span.durationNs());
        transitNs = Math.max(transitNs, call.transitNs());
        wireBytes = Math.max(wireBytes, call.volume().wireBytes());
    }

    /** How long a call was in it before the last rank came. */
    public long waitingNs(TimeSpan aligned) {
        return Math.min(lastStartNs, aligned.endNs()) - aligned.startNs();
    }
}
