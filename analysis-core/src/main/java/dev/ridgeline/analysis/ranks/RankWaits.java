package dev.ridgeline.analysis.ranks;

import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.JobGroup;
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
    /** The waiting for one rank in one group that had no kernel beside it. */
    public record Cause(RankCaptures late, JobGroup group, boolean betweenStages, long exposedNs) {
        Cause plus(Cause other) {
            return new Cause(late, group, betweenStages, exposedNs + other.exposedNs);
        }
    }

    /**
     * All that one rank waited, and made others wait.
     *
     * @param causes the largest few
     */
    public record Rank(
            String run,
            RankCaptures rankCaptures,
            @Nullable String host,
            WaitTotals waits,
            WaitCost cost,
            List<Cause> causes) {}

    /** Collectives are paired among all ranks of the run, whichever are chosen. */
    public static RankWaits of(RunAnalysis run, boolean listCollectives) {
        return new WaitAnalysis(new JobCollectives(run.comparable()), listCollectives).scan();
    }

    /** @param job of the comparable steps */
    public static RankWaits of(JobCollectives job) {
        return new WaitAnalysis(job, false).scan();
    }
}
