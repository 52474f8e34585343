package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.GroupKey;
import dev.ridgeline.analysis.collectives.Match;
import dev.ridgeline.analysis.collectives.PairedCollectives;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.KernelCover;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A run's collectives with their groups, stages and steps. They are paired among all ranks, whichever are chosen. */
public final class JobCollectives {
    public final RunAnalysis run;

    /** Chosen or not. A rank's place in this list stands for it in a match. */
    public final List<RankCaptures> ranks;

    public final PairedCollectives paired;
    public final PipelineStages stages;
    public final Report<StepRow<StepSummary>> steps;
    final RecordedGroups recorded = new RecordedGroups();
    private final RunAnalysis whole;
    private final Map<GroupKey, JobGroup> groups = new LinkedHashMap<>();
    private final Set<JobGroup> betweenStages = new HashSet<>();
    private final Set<Message> chosen;
    private final Map<String, List<StepRow<StepSummary>>> stepsOfCapture;

    public JobCollectives(RunAnalysis run) {
        this.run = run;
        whole = run.ofAllRanks();
        ranks = RankCaptures.allOf(run.withoutCopies());
        chosen = run.members().stream().map(StoredRun.Member::rankTitle).collect(Collectors.toSet());
        ranks.forEach(rank ->
                rank.members().forEach(member -> recorded.add(member.open().manifest())));
        recorded.noteGaps(Lists.distinctSorted(ranks, RankCaptures::rank));
        paired = new PairedCollectives(ranks, member -> !whole.leavesOut(member), run.progress);
        int compared = comparedRanks();
        paired.ranksOfGroup.forEach((key, seen) -> groups.put(
                key,
                recorded.groupOf(
                        key,
                        paired.describe(key).orElse(null),
                        seen.intStream().mapToObj(ranks::get).toList(),
                        compared)));
        Map<JobGroup, List<Match>> sends = new LinkedHashMap<>();
        paired.sendsOfGroup().forEach((key, matches) -> sends.put(requireNonNull(groups.get(key)), matches));
        stages = new PipelineStages(recorded, ranks, sends);
        groups.values().stream()
                .filter(group -> stages.areMixedIn(group.knownRanks()))
                .forEach(betweenStages::add);
        steps = (whole.leavesStepsOut() ? whole : run).summaries();
        stepsOfCapture = Lists.groupBy(steps.rows(), StepRow::capture);
    }

    public Collection<JobGroup> groups() {
        return groups.values();
    }

    /** The places of the chosen ranks. */
    public IntStream chosenRanks() {
        return IntStream.range(0, ranks.size())
                .filter(place ->
                        chosen.contains(ranks.get(place).members().get(0).rankTitle()));
    }

    /** How many ranks the job has, as far as is known. */
    public int jobSize() {
        return Math.max(recorded.leastJobSize, ranks.size());
    }

    /** How many of them were captured and are not left out. */
    public int comparedRanks() {
        return (int) ranks.stream().filter(this::isCompared).count();
    }

    public boolean isCompared(RankCaptures rank) {
        return !rank.members().stream().allMatch(whole::leavesOut);
    }

    /** Whether ranks meet in parts of the job or pass messages, so that one that comes late may only have been held up itself. */
    public boolean hasSubgroups() {
        Map<Optional<Integer>, List<GroupKey>> ofReplica =
                Lists.groupBy(groups.keySet(), key -> Optional.ofNullable(key.replica()));
        return !paired.sendsOfGroup().isEmpty()
                || ofReplica.values().stream()
                        .anyMatch(keys -> keys.stream()
                                        .map(key -> requireNonNull(groups.get(key)))
                                        .filter(group -> group.name != null && group.captured.size() > 1)
                                        .map(JobGroup::capturedRanks)
                                        .distinct()
                                        .count()
                                > 1);
    }

    public List<StepRow<StepSummary>> stepsOf(RankCaptures rank) {
        return rank.members().stream()
                .flatMap(member -> stepsOfCapture.getOrDefault(member.id(), List.of()).stream())
                .toList();
    }

    /** In order of end. They are read anew, so only one rank's need be in memory at a time. */
    public List<RankCall> callsOf(int place) {
        run.progress.advance(0);
        boolean needsStep = run.choosesSteps() || whole.leavesStepsOut();
        Map<String, StepLookup> lookups = new HashMap<>();
        Map<String, Optional<KernelCover>> kernels = new HashMap<>();
        List<RankCall> calls = new ArrayList<>();
        for (CollectiveCall call : paired.callsOf(place)) {
            String capture = call.member().id();
            StepRow<StepSummary> step = lookups.computeIfAbsent(
                            capture, id -> new StepLookup(stepsOfCapture.getOrDefault(id, List.of())))
                    .stepOf(call)
                    .orElse(null);
            JobGroup group = requireNonNull(groups.get(call.key().group()));
            boolean passesOn = call.key().isPointToPoint() && group.recordedAxis() != ParallelAxis.CONTEXT;
            calls.add(new RankCall(
                    call,
                    paired.matchOf(place, calls.size()),
                    group,
                    step,
                    step != null || !needsStep,
                    passesOn || betweenStages.contains(group),
                    kernels.computeIfAbsent(
                                    capture, id -> KernelCover.of(call.member().open()))
                            .orElse(null)));
        }
        return calls;
    }

    /** What is missing or left out, of all that bears on collectives. */
    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>(Note.select(
                steps.warnings(),
                WarningCode.PARTIAL,
                WarningCode.SIDE_FILE_SKIPPED,
                WarningCode.VENDOR_TABLE,
                WarningCode.NOTHING_SELECTED,
                WarningCode.CAPTURE_REPEATED,
                WarningCode.NOT_A_RANK,
                WarningCode.STEPS_CUT,
                WarningCode.STEPS_DIFFER));
        if (ranks.size() < jobSize()) {
            warnings.add(
                    Note.of(WarningCode.RANKS_MISSING, "analysis.ranks_missing", run.name(), ranks.size(), jobSize()));
        }
        return warnings;
    }
}
