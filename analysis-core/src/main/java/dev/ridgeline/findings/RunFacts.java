package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the rules and the report look at. Each is computed when it is first asked for, and then kept. */
public final class RunFacts {
    /** Less than this share of the recording is not worth a finding. */
    private static final double SMALLEST_REPORTED_SHARE = 0.02;

    /** All that was chosen, for tables. */
    public final RunAnalysis recorded;

    /** The comparable steps, on which every finding rests. */
    public final RunAnalysis run;

    private final Supplier<FusionResult> advice;
    private final Supplier<Report<StepRow<StepSummary>>> steps;
    private final Supplier<List<StepRow<RoleSpan>>> roles;
    private final Supplier<RankWaits> waits;
    private final Supplier<RankWaits> waitsOfAll;
    private final Supplier<List<LinkBandwidth>> links;
    private final Supplier<Stragglers> stragglers = new Lazy<>(() -> Stragglers.of(waitsOfAll(), this::matters));
    private final Supplier<Long> recordedNs = new Lazy<>(this::measureRecordedNs);

    public RunFacts(RunAnalysis run) {
        this(run, () -> FusionAdvisor.adviseIfPossible(run));
    }

    /** For a caller that has the advice already. */
    public RunFacts(RunAnalysis chosen, Supplier<FusionResult> advice) {
        recorded = chosen;
        RunAnalysis run = chosen.comparable();
        this.run = run;
        this.advice = new Lazy<>(advice);
        steps = new Lazy<>(run::summaries);
        roles = new Lazy<>(() -> run.roles(false).rows());
        waits = new Lazy<>(() -> RankWaits.of(chosen, false));
        waitsOfAll = run.leavesRanksOut() ? new Lazy<>(() -> RankWaits.of(chosen.ofAllRanks(), false)) : waits;
        links = new Lazy<>(() -> LinkBandwidth.allOf(run));
    }

    public FusionResult advice() {
        return advice.get();
    }

    public Report<StepRow<StepSummary>> steps() {
        return steps.get();
    }

    public List<StepRow<RoleSpan>> roles() {
        return roles.get();
    }

    public RankWaits waits() {
        return waits.get();
    }

    public List<LinkBandwidth> links() {
        return links.get();
    }

    /** How long a rank was recorded, on average. The time between its captures does not count. */
    public long recordedNs() {
        return recordedNs.get();
    }

    /** The chosen ranks may wait for one that is not chosen. */
    RankWaits waitsOfAll() {
        return waitsOfAll.get();
    }

    Stragglers stragglers() {
        return stragglers.get();
    }

    /** Whether the straggler finding names this rank, and so already promises the time that it loses. */
    boolean isStraggler(Message rankTitle) {
        return matters(stragglers().gainNs())
                && stragglers().late().stream()
                        .anyMatch(rank ->
                                rank.rankCaptures().members().get(0).rankTitle().equals(rankTitle));
    }

    /** What was left out or is missing, for a result to carry. */
    public List<Warning> warnings() {
        return Lists.concat(recorded.summaries().warnings(), waits().warnings()).stream()
                .distinct()
                .toList();
    }

    boolean matters(long atStakeNs) {
        return (double) atStakeNs >= SMALLEST_REPORTED_SHARE * (double) recordedNs();
    }

    /** Whether the rank that causes the waiting in a collective can be found. */
    boolean pairsRanks() {
        return waitsOfAll().ranks().stream().anyMatch(rank -> rank.waits().paired() > 0);
    }

    static int ranksIn(List<? extends StepRow<?>> rows) {
        return (int)
                Math.max(1, rows.stream().map(RunFacts::rankTitleOf).distinct().count());
    }

    static Message rankTitleOf(StepRow<?> row) {
        return CaptureStep.of(row).member().rankTitle();
    }

    private long measureRecordedNs() {
        List<StepRow<StepSummary>> rows = steps().rows();
        // A step whose kernels were not recorded counts as long as the mean of the others.
        LongSummaryStatistics timed = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.figures().times()))
                .mapToLong(times -> times.stageNs() + times.bubbleNs() + requireNonNullElse(times.gapNs(), 0L))
                .summaryStatistics();
        long stampedOnly = rows.stream()
                .filter(row -> row.figures().times() == null
                        && row.figures().backward().tailNs() != null)
                .count();
        long stepsNs = timed.getSum() + Math.round(timed.getAverage() * (double) stampedOnly);
        return Math.max(
                1,
                stepsNs > 0
                        ? stepsNs / ranksIn(rows)
                        : run.members().stream()
                                        .flatMap(member -> Stream.ofNullable(member.dense()))
                                        .mapToLong(TimeSpan::durationNs)
                                        .sum()
                                / Math.max(1, waits().ranks().size()));
    }
}
