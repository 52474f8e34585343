package dev.ridgeline.analysis.ranks;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.RankCaptures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who waits for whom, on the aligned clocks.
 *
 * @param ranks those that made others wait longest come first
 * @param collectives empty unless they were asked for
 * @param missingRanks how many of the job's ranks were not captured or have no comparable step, as far as is known
 */
public record RankWaits(
        List<Rank> ranks,
        List<StepRow<WaitTotals>> steps,
        List<StepRow<CollectiveWait>> collectives,
        int missingRanks,
        List<Warning> warnings) {
    /** All that one rank waited, and made others wait. */
    public record Rank(
            String run, RankCaptures rankCaptures, @Nullable String host, WaitTotals waits, WaitCost cost) {}

    /** Collectives are paired among all ranks of the run, whichever are chosen. */
    public static RankWaits of(RunAnalysis run, boolean listCollectives) {
        return new WaitAnalysis(run, listCollectives).scan();
    }
}
