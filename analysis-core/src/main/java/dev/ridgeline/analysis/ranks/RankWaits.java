package dev.ridgeline.analysis.ranks;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Seat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who waits for whom, on the aligned clocks.
 *
 * @param ranks those that made others wait longest come first
 * @param collectives empty unless they were asked for
 * @param missingRanks how many of the job's ranks were not captured, as far as is known
 */
public record RankWaits(
        List<Rank> ranks,
        List<StepRow<WaitSum>> steps,
        List<StepRow<Wait>> collectives,
        int missingRanks,
        List<Warning> warnings) {
    /** All that one rank waited, and made others wait. */
    public record Rank(String run, Seat seat, @Nullable String host, WaitSum waits) {}

    /** Collectives are paired among all ranks of the run, whichever are chosen. */
    public static RankWaits of(RunAnalysis run, boolean listCollectives) {
        return new WaitScan(run, listCollectives).scan();
    }
}
