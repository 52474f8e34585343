package dev.ridgeline.whatif;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.replay.Replay;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.whatif.graph.Category;
import dev.ridgeline.whatif.graph.JobGraph;
import dev.ridgeline.whatif.graph.Meeting;
import dev.ridgeline.whatif.graph.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A run's graph, replayed as recorded and under any change. It may be asked from several threads. */
public final class WhatIf {
    /** The whole graph is in memory, so its size has a limit. */
    public static final long MOST_TASKS = 3_000_000;

    private static final double NOTABLE_MISS = 0.05;
    private static final int NAMED_RANKS = 4;

    /**
     * One scenario's times.
     *
     * @param replay its nodes after the graph's own are the transfers of another split
     */
    record Outcome(Replay replay, StepBounds bounds, List<Change.Scaling> unused) {}

    public final JobGraph graph;

    /** Of the chosen ranks, which are those whose steps are measured. */
    final RunAnalysis chosen;

    final Predicate<StepRow<StepSummary>> isChosen;
    final Outcome recorded;
    final Supplier<List<CaptureTimeline>> timelines;
    private final Supplier<FusionResult> advice;
    private final ReplayedSteps steps;
    private final TypicalStep typical;
    private final NameScaling names;
    private final Supplier<PeerPace> peers;
    private final long measuredNs;

    /**
     * @param job of all ranks and their comparable steps
     * @throws RidgelineException if it has nothing to replay, or too much
     */
    public WhatIf(RunAnalysis chosen, JobCollectives job, Supplier<FusionResult> advice, long mostTasks) {
        this.chosen = chosen;
        this.advice = advice;
        steps = ReplayedSteps.of(job, mostTasks);
        isChosen = stepsOf(chosen);
        if (steps.steps().stream().noneMatch(isChosen)) {
            throw new UserException("whatif.no_tasks", chosen.name());
        }
        JobGraph built = new JobGraph(job, steps.steps());
        graph = built;
        typical = new TypicalStep(graph.steps, isChosen);
        measuredNs = typical.medianNs(
                place -> TypicalStep.timesOf(built.steps.get(place)).stepNs());
        timelines = new Lazy<>(() -> built.captures.stream()
                .map(member -> new CaptureTimeline(member.open()))
                .toList());
        names = new NameScaling(graph, timelines);
        peers = new Lazy<>(() -> new PeerPace(built));
        recorded = replay(Change.NONE);
    }

    /** Whether the constructor would accept these. */
    public static boolean canReplay(RunAnalysis chosen, JobCollectives job, long mostTasks) {
        List<StepRow<StepSummary>> timed = ReplayedSteps.timedOf(job);
        return timed.stream().anyMatch(stepsOf(chosen)) && ReplayedSteps.tasksOfOneStep(timed) <= mostTasks;
    }

    public static WhatIf of(RunAnalysis run) {
        run.requireSteps();
        return new WhatIf(
                run,
                new JobCollectives(run.comparable().ofAllRanks()),
                new Lazy<>(() -> FusionAdvisor.adviseIfPossible(run.ofAllRanks())),
                MOST_TASKS);
    }

    /** @throws RidgelineException if the change has a split, and the gradients are not known or do not fit it */
    public Prediction predict(String scenario, Change change) {
        return predictionOf(scenario, change, outcomeOf(change));
    }

    /** Whether a scenario can have another split. */
    public boolean canResplit() {
        return !graph.gradients.isEmpty() && advice.get().cost() != null;
    }

    /** Whether a change of the kernels reaches every captured rank. */
    public boolean hasAllKernels() {
        return withoutKernels().isEmpty();
    }

    /** What the run lacks, and which steps are replayed. */
    public List<Warning> warnings() {
        return Lists.concat(
                Note.select(
                        graph.job.warnings(),
                        WarningCode.PARTIAL,
                        WarningCode.CAPTURE_REPEATED,
                        WarningCode.NOT_A_RANK,
                        WarningCode.STEPS_CUT,
                        WarningCode.STEPS_DIFFER),
                Lists.concat(
                        Note.select(
                                graph.job.steps.warnings(), WarningCode.NO_STEP_MARKERS, WarningCode.STEPS_INFERRED),
                        graph.steps.size() == steps.all()
                                ? List.of()
                                : List.of(Note.of(
                                        WarningCode.REPLAY_LIMITED,
                                        "whatif.some_steps",
                                        chosen.name(),
                                        graph.steps.size(),
                                        Message.count(steps.all(), "rank_step")))));
    }

    FusionResult advice() {
        return advice.get();
    }

    Prediction predictionOf(String scenario, Change change, Outcome outcome) {
        return new Prediction(
                chosen.name(),
                scenario,
                change,
                measuredNs,
                typical.medianNs(recorded.bounds::lengthNs),
                typical.medianNs(outcome.bounds::lengthNs),
                typical.meanNs(recorded.bounds::lengthNs),
                typical.meanNs(outcome.bounds::lengthNs),
                Lists.concat(
                        caveats(),
                        outcome.unused.stream()
                                .map(scaling -> Note.of(WarningCode.NO_MATCH, "whatif.no_match", scaling.pattern()))
                                .toList()));
    }

    Outcome outcomeOf(Change change) {
        return change.equals(Change.NONE) ? recorded : replay(change);
    }

    private Outcome replay(Change change) {
        Nodes nodes = graph.nodes;
        long[] durationsNs = nodes.durationsNs();
        if (change.removals().contains(Change.Removal.NO_STRAGGLER)) {
            peers.get().followFastest(durationsNs);
        } else if (change.removals().contains(Change.Removal.NO_IMBALANCE)) {
            peers.get().spreadEvenly(durationsNs);
        }
        List<Change.Scaling> unused = names.apply(change.scalings(), durationsNs);
        for (Meeting meeting : graph.meetings) {
            double speed = speedOf(change, meeting);
            if (speed != 1) {
                meeting.nodes()
                        .filter(node -> nodes.category(node) == Category.TRANSFER)
                        .forEach(node -> durationsNs[node] = Math.round((double) durationsNs[node] / speed));
            }
        }
        boolean noHost = change.removals().contains(Change.Removal.NO_HOST);
        if (noHost || change.removals().contains(Change.Removal.NO_LOADER)) {
            IntStream.range(0, durationsNs.length)
                    .filter(node ->
                            noHost ? nodes.category(node).isOfHost() : nodes.category(node) == Category.DATA_LOADER)
                    .forEach(node -> durationsNs[node] = 0);
        }
        if (change.changesSplit() && !canResplit()) {
            throw new UserException("whatif.no_split", advice.get().text());
        }
        Resplit split = change.changesSplit()
                ? new Resplit(
                        graph,
                        durationsNs,
                        change,
                        requireNonNull(advice.get().cost()).cost())
                : null;
        Replay replay =
                split == null ? new Replay(graph.graph, durationsNs) : new Replay(split.graph, split.durationsNs);
        return new Outcome(replay, new StepBounds(graph, replay), unused);
    }

    static double speedOf(Change change, Meeting meeting) {
        String group = meeting.group == null ? null : meeting.group.id;
        return change.linkSpeed() * (group == null ? 1 : change.groupSpeeds().getOrDefault(group, 1.0));
    }

    /** Why any of its results may be wrong. */
    public List<Note> caveats() {
        List<Note> caveats = new ArrayList<>();
        long replayedNs = typical.medianNs(recorded.bounds::lengthNs);
        if ((double) Math.abs(replayedNs - measuredNs) > NOTABLE_MISS * (double) measuredNs) {
            caveats.add(Note.of(
                    WarningCode.REPLAY_DIFFERS,
                    "whatif.miss",
                    Message.duration(replayedNs),
                    Message.duration(measuredNs),
                    recorded.replay.brokenCycles() > 0
                            ? Message.of("whatif.miss_order")
                            : Message.of("whatif.miss_clocks")));
        }
        JobCollectives job = graph.job;
        if (job.comparedRanks() < job.jobSize()
                || (job.comparedRanks() == 1
                        && graph.meetings.stream()
                                .anyMatch(
                                        meeting -> meeting.group != null && !Objects.equals(meeting.group.size, 1)))) {
            caveats.add(Note.of(
                    WarningCode.RANKS_MISSING,
                    "whatif.ranks_missing",
                    job.comparedRanks(),
                    Math.max(2, job.jobSize())));
        }

        if (!hasAllKernels()) {
            caveats.add(Note.of(
                    WarningCode.VENDOR_TABLE, "whatif.no_kernels", Message.firstOf(withoutKernels(), NAMED_RANKS)));
        }
        if (graph.steps.stream().allMatch(step -> step.figures().idle() == null)) {
            caveats.add(Note.of(WarningCode.NO_HOST_OPS, "whatif.no_links"));
        }
        return caveats;
    }

    private static Predicate<StepRow<StepSummary>> stepsOf(RunAnalysis chosen) {
        Set<String> captures = chosen.memberIds();
        return step -> captures.contains(step.capture());
    }

    private List<Message> withoutKernels() {
        Set<String> withSteps = graph.steps.stream().map(StepRow::capture).collect(Collectors.toSet());
        return graph.captures.stream()
                .filter(member -> !withSteps.contains(member.id()))
                .map(StoredRun.Member::title)
                .toList();
    }
}
