package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.analysis.StepSummary;
import dev.ridgeline.analysis.ranks.Link;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** What the rules look at. Reports show the same, so each is worked out once. */
public final class Facts {
    /** Less than this share of the recording is not worth a finding. */
    private static final double WORTH_TELLING = 0.02;

    public final RunAnalysis run;
    public final Advice advice;
    public final Report<StepRow<StepSummary>> steps;
    public final List<StepRow<RoleSpan>> roles;
    public final RankWaits waits;
    public final List<Link> links;

    /** The chosen ranks may wait for one that is not chosen. */
    final RankWaits waitsOfAll;

    /** How long a rank was recorded, on average. The time between its captures does not count. */
    public final long recordedNs;

    public Facts(RunAnalysis run, Advice advice) {
        this.run = run;
        this.advice = advice;
        steps = run.summaries();
        roles = run.roles(false).rows();
        waits = RankWaits.of(run, false);
        waitsOfAll = run.leavesRanksOut() ? RankWaits.of(run.ofAllRanks(), false) : waits;
        links = Link.allOf(run);
        // A step whose kernels were not recorded counts as long as the mean of the others.
        LongSummaryStatistics timed = steps.rows().stream()
                .flatMap(row -> Stream.ofNullable(row.figures().times()))
                .mapToLong(times -> times.stageNs() + times.bubbleNs() + requireNonNullElse(times.gapNs(), 0L))
                .summaryStatistics();
        long stampedOnly = steps.rows().stream()
                .filter(row -> row.figures().times() == null
                        && row.figures().backward().tailNs() != null)
                .count();
        long stepsNs = timed.getSum() + Math.round(timed.getAverage() * (double) stampedOnly);
        recordedNs = Math.max(
                1,
                stepsNs > 0
                        ? stepsNs / ranksIn(steps.rows())
                        : run.members().stream()
                                        .flatMap(member -> Stream.ofNullable(member.dense()))
                                        .mapToLong(TimeSpan::durationNs)
                                        .sum()
                                / Math.max(1, waits.ranks().size()));
    }

    boolean matters(long atStakeNs) {
        return (double) atStakeNs >= WORTH_TELLING * (double) recordedNs;
    }

    /** Whether the waiting in collectives can be laid at any rank's door. */
    boolean pairsRanks() {
        return waitsOfAll.ranks().stream().anyMatch(rank -> rank.waits().paired() > 0);
    }

    static int ranksIn(List<? extends StepRow<?>> rows) {
        return (int) Math.max(1, rows.stream().map(Facts::whoOf).distinct().count());
    }

    static String whoOf(StepRow<?> row) {
        return CaptureStep.of(row).member().who();
    }
}
