package dev.ridgeline.analysis.capture;

import dev.ridgeline.model.RoleMap;
import java.util.Set;

/**
 * How a capture is looked at.
 *
 * @param roles if any, their spans are the steps
 * @param allRanges whether ranges that are no role get spans too
 * @param shiftNs is added to every position, to make it count from the run's origin
 * @param keepPieces whether buckets should list their hidden stretches, for drawing
 * @param inferSteps whether the repeats of a capture or a rollout without step markers are its steps
 */
public record AnalysisOptions(
        RoleMap roleMap, Set<String> roles, boolean allRanges, long shiftNs, boolean keepPieces, boolean inferSteps) {
    /** What is saved with a capture. */
    public static final AnalysisOptions PLAIN = new AnalysisOptions(RoleMap.NONE, Set.of(), false, 0, false, false);
}
