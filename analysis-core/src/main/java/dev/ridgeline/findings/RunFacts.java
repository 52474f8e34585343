package dev.ridgeline.findings;

import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.Peers;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.WhatIf;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the rules and the report look at. Each is computed when it is first asked for, and then kept. */
public final class RunFacts {
    /** Less than this share of the recording is not worth a finding. */
    private static final double SMALLEST_REPORTED_SHARE = 0.02;

    private static final double SMALLEST_NOTICEABLE_SHARE = 0.01;

    /** Findings must stay quick, so they replay fewer steps of a large job than {@code whatif} does. */
    private static final long MOST_REPLAYED_TASKS = 600_000;

    /** All that was chosen, for tables. */
    public final RunAnalysis recorded;

    /** The comparable steps, on which every finding rests. */
    public final RunAnalysis run;

    private final Supplier<FusionResult> advice;
    private final Supplier<Report<StepRow<StepSummary>>> steps;
    private final Supplier<List<StepRow<RoleSpan>>> roles;
    private final Supplier<JobCollectives> job;
    private final Supplier<JobCollectives> jobOfAll;
    private final Supplier<JobCollectives> recordedJob;
    private final Supplier<GroupAnalysis> groups;
    private final Supplier<GroupAnalysis> recordedGroups;
    private final Supplier<Report<StepRow<StageStep>>> pipelines;
    private final Supplier<RankWaits> waits;
    private final Supplier<RankWaits> waitsOfAll;
    private final Supplier<List<LinkBandwidth>> links;
    private final Supplier<Stragglers> stragglers = new Lazy<>(() -> Stragglers.of(this));
    private final Supplier<Peers> peers = new Lazy<>(() -> new Peers(jobOfAll()));
    private final Map<Stragglers.Late, DelayCause> causes = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Supplier<Optional<WhatIf>> replay = new Lazy<>(this::buildReplay);
    private final Supplier<PricedFindings> findings = new Lazy<>(() -> PricedFindings.of(this));
    private final Supplier<HostStalls> hostStalls = new Lazy<>(() -> new HostStalls(this));
    private final Supplier<KernelFindings> kernelFindings = new Lazy<>(() -> new KernelFindings(this));
    private final Supplier<MemoryFacts> memory;
    private final Supplier<Long> recordedNs = new Lazy<>(this::measureRecordedNs);

    public RunFacts(RunAnalysis chosen) {

        recorded = chosen;
        RunAnalysis run = chosen.comparable();
        this.run = run;
        advice = new Lazy<>(() -> FusionAdvisor.adviseIfPossible(chosen));
        steps = new Lazy<>(run::summaries);
        roles = new Lazy<>(() -> run.roles(false).rows());
        job = new Lazy<>(() -> new JobCollectives(run));
        jobOfAll = run.leavesRanksOut() ? new Lazy<>(() -> new JobCollectives(run.ofAllRanks())) : job;
        groups = new Lazy<>(() -> GroupAnalysis.of(job.get()));
        recordedJob = new Lazy<>(() -> run.leavesStepsOut() ? new JobCollectives(chosen) : job.get());
        recordedGroups = new Lazy<>(() -> run.leavesStepsOut() ? GroupAnalysis.of(recordedJob.get()) : groups.get());
        pipelines = new Lazy<>(() -> PipelineAnalysis.of(jobOfAll.get()));
        waits = new Lazy<>(() -> RankWaits.of(job.get()));
        waitsOfAll = run.leavesRanksOut() ? new Lazy<>(() -> RankWaits.of(jobOfAll.get())) : waits;
        links = new Lazy<>(() -> LinkBandwidth.allOf(job.get()));
        memory = new Lazy<>(() -> new MemoryFacts(new MemoryAnalysis(chosen)));
    }

    public PricedFindings findings() {
        return findings.get();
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

    /** Of all that was chosen, as the tables of groups are. */
    public JobCollectives recordedJob() {
        return recordedJob.get();
    }

    public GroupAnalysis recordedGroups() {
        return recordedGroups.get();
    }

    JobCollectives job() {
        return job.get();
    }

    GroupAnalysis groups() {
        return groups.get();
    }

    /** With the ranks that are not chosen. */
    Report<StepRow<StageStep>> pipelines() {
        return pipelines.get();
    }

    public List<LinkBandwidth> links() {
        return links.get();
    }

    /** How long a rank was recorded, on average. The time between its captures does not count. */
    public long recordedNs() {
        return recordedNs.get();
    }

    /** Empty where there is nothing to replay, or too much. */
    public Optional<WhatIf> replay() {
        return replay.get();
    }

    /** How many steps a rank's recording has. Where roles are the steps, one of each makes a step. */
    long stepCount() {
        return Lists.groupBy(steps().rows(), row -> String.valueOf(row.role())).values().stream()
                .mapToLong(rows -> Math.round((double) rows.size() / ranksIn(rows)))
                .min()
                .orElse(1);
    }

    /** The chosen ranks may wait for one that is not chosen. */
    RankWaits waitsOfAll() {
        return waitsOfAll.get();
    }

    Stragglers stragglers() {
        return stragglers.get();
    }

    KernelFindings kernelFindings() {
        return kernelFindings.get();
    }

    HostStalls hostStalls() {
        return hostStalls.get();
    }

    public MemoryFacts memory() {
        return memory.get();
    }

    /** Whether the straggler finding names this rank, and so already promises the time that it loses. */
    boolean isStraggler(Message rankTitle) {
        return lateOnes(rankTitle).findAny().isPresent();
    }

    /** Whether that finding also says why its kernels take longer. */
    boolean isStragglerByComputing(Message rankTitle) {
        return lateOnes(rankTitle).anyMatch(late -> causeOf(late).isComputing());
    }

    DelayCause causeOf(Stragglers.Late late) {
        return causes.computeIfAbsent(late, each -> DelayCause.of(this, each));
    }

    Peers peers() {
        return peers.get();
    }

    JobCollectives jobOfAll() {
        return jobOfAll.get();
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

    /** The bar for a narrow cause, which has a remedy of its own. */
    boolean isNoticeable(long atStakeNs) {
        return (double) atStakeNs >= SMALLEST_NOTICEABLE_SHARE * (double) recordedNs();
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

    private Optional<WhatIf> buildReplay() {
        return WhatIf.canReplay(recorded, jobOfAll(), MOST_REPLAYED_TASKS)
                ? Optional.of(new WhatIf(recorded, jobOfAll(), advice, MOST_REPLAYED_TASKS))
                : Optional.empty();
    }

    private long measureRecordedNs() {
        List<StepRow<StepSummary>> rows = steps().rows();
        // A step whose kernels were not recorded counts as long as the mean of the others.
        LongSummaryStatistics timed = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.figures().times()))
                .mapToLong(StepFigures::stepNs)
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

    private Stream<Stragglers.Late> lateOnes(Message rankTitle) {
        return stragglers().late().stream()
                .filter(late -> matters(stragglers().gainNs())
                        && late.rank()
                                .rankCaptures()
                                .members()
                                .get(0)
                                .rankTitle()
                                .equals(rankTitle));
    }
}
