package dev.ridgeline.whatif;

import dev.ridgeline.model.Note;
import dev.ridgeline.text.WarningCode;
import java.util.List;

/**
 * A typical step under one change.
 *
 * @param replayedNs as recorded. The gain counts from this, so that what the replay misses is in neither
 * @param meanReplayedNs over the steps, and not of the typical one
 * @param caveats why it may be wrong; none if nothing is known
 */
public record Prediction(
        String run,
        String scenario,
        Change change,
        long measuredNs,
        long replayedNs,
        long predictedNs,
        long meanReplayedNs,
        long meanPredictedNs,
        List<Note> caveats) {
    public static final String AS_RECORDED = "as_recorded";
    public static final String CUSTOM = "custom";

    public long gainNs() {
        return replayedNs - predictedNs;
    }

    public long meanGainNs() {
        return meanReplayedNs - meanPredictedNs;
    }

    public boolean hasCaveat(WarningCode code) {
        return caveats.stream().anyMatch(caveat -> caveat.kind() == code);
    }

    public double share() {
        return (double) gainNs() / (double) Math.max(1, replayedNs);
    }
}
