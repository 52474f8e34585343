package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The traffic of a run's groups and ranks, and its layout.
 *
 * @param groups those that take longest come first
 */
public record GroupAnalysis(
        String run, ParallelLayout layout, List<GroupTraffic> groups, List<Rank> ranks, List<Warning> warnings) {
    /** One rank with all its calls. */
    public record Rank(String run, RankCaptures captures, ParallelLayout layout, Traffic traffic) {}

    public static GroupAnalysis of(JobCollectives job) {
        Map<JobGroup, GroupTraffic> traffic = new LinkedHashMap<>();
        Map<RankCaptures, Traffic> ofRank = new LinkedHashMap<>();
        job.chosenRanks().forEach(place -> {
            Traffic own = new Traffic();
            ofRank.put(job.ranks.get(place), own);
            List<StepRow<StepSummary>> steps = job.stepsOf(job.ranks.get(place));
            List<RankCall> calls =
                    job.callsOf(place).stream().filter(RankCall::isChosen).toList();
            for (RankCall call : calls) {
                own.add(place, call);
                traffic.computeIfAbsent(
                                call.group(),
                                group -> new GroupTraffic(
                                        job.run.name(), group, job.stages.areMixedIn(group.knownRanks())))
                        .add(place, call, steps.size());
            }
            findGradients(job.run, steps, calls, traffic);
        });
        List<GroupTraffic> groups = traffic.values().stream()
                .sorted(Comparator.comparingLong(group -> -group.total.durationNs()))
                .toList();
        Set<List<Integer>> reducing = groups.stream()
                .filter(group -> Boolean.TRUE.equals(group.carriesGradients))
                .map(group -> group.group.knownRanks())
                .collect(Collectors.toSet());
        groups.forEach(group -> group.sharesRanksWithGradients = reducing.contains(group.group.knownRanks()));
        ParallelLayout layout = ParallelLayout.of(job, groups);
        return new GroupAnalysis(
                job.run.name(),
                layout,
                groups,
                ofRank.entrySet().stream()
                        .map(rank -> new Rank(job.run.name(), rank.getKey(), layout, rank.getValue()))
                        .toList(),
                Lists.concat(job.warnings(), Note.reworded(notes(job.run.name(), groups), job.run.run.wording())));
    }

    /** A group is asked about on the first of its ranks that has host ops. */
    private static void findGradients(
            RunAnalysis run,
            List<StepRow<StepSummary>> steps,
            List<RankCall> calls,
            Map<JobGroup, GroupTraffic> traffic) {
        List<GroupTraffic> open = calls.stream()
                .map(RankCall::group)
                .distinct()
                .map(group -> requireNonNull(traffic.get(group)))
                .filter(group -> group.carriesGradients == null && group.isOpenToInference())
                .toList();
        if (open.isEmpty()
                || steps.stream()
                        .allMatch(step -> step.figures().backward().fpBpNs() == null
                                && (step.figures().counts() == null
                                        || step.figures().counts().linked() == 0))) {
            return;
        }
        Set<String> reducing = steps.stream()
                .filter(step -> step.figures().backward().gradientCommNs() != null)
                .map(StepRow::capture)
                .collect(Collectors.toSet());
        Set<List<Object>> buckets = reducing.isEmpty()
                ? Set.of()
                : run
                        .narrowed(reducing, Set.of(), Set.of(), Set.of())
                        .detail(step -> step.buckets().stream())
                        .rows()
                        .stream()
                        .map(bucket -> List.<Object>of(
                                bucket.capture(), bucket.figures().slice()))
                        .collect(Collectors.toSet());
        Set<JobGroup> carrying = calls.stream()
                .filter(call -> buckets.contains(
                        List.<Object>of(call.call().member().id(), call.call().slice())))
                .map(RankCall::group)
                .collect(Collectors.toSet());
        open.forEach(group -> group.carriesGradients = carrying.contains(group.group));
    }

    private static List<Note> notes(String run, List<GroupTraffic> groups) {
        List<Note> notes = new ArrayList<>();
        if (groups.isEmpty()) {
            notes.add(Note.of(WarningCode.NO_COMMUNICATION, "groups.none", run));
        }
        if (groups.stream().anyMatch(group -> !group.group.hasRecordedRanks)) {
            notes.add(Note.of(WarningCode.GROUPS_INFERRED, "groups.inferred", run, Message.of("groups.record_ranks")));
        }
        if (groups.stream().anyMatch(group -> group.total.lacksTransfer())) {
            notes.add(Note.of(
                    WarningCode.TRANSFER_UNKNOWN,
                    "groups.transfer_unknown",
                    run,
                    Message.of("groups.record_transfer")));
        }
        return notes;
    }
}
