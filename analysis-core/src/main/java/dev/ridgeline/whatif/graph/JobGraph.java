package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.model.Lists;
import dev.ridgeline.replay.Graph;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some steps of all captured ranks, as one graph. */
public final class JobGraph {
    public final JobCollectives job;
    public final Graph graph;
    public final Nodes nodes;
    public final List<StoredRun.Member> captures = new ArrayList<>();

    /** Each capture's in order. */
    public final List<StepRow<StepSummary>> steps;

    public final List<Meeting> meetings;
    public final List<GradientNodes> gradients = new ArrayList<>();

    /** What to add to a replay's times to get positions in the run. */
    public final long startNs;

    /** @param steps of the job's, each with its tasks' extent */
    public JobGraph(JobCollectives job, List<StepRow<StepSummary>> steps) {
        this.job = job;
        this.steps = steps;
        long originNs = job.run.run.originNs();
        GraphDraft draft = new GraphDraft(job.run.members().stream()
                .flatMap(member -> Stream.ofNullable(member.open().manifest().extent())
                        .map(span -> span.startNs() + member.clockOffsetNs()))
                .reduce(originNs, Math::min));
        startNs = draft.originNs - originNs;
        Map<String, Map<Long, Integer>> placesOfCapture = new HashMap<>();
        IntStream.range(0, steps.size())
                .forEach(place -> placesOfCapture
                        .computeIfAbsent(steps.get(place).capture(), unseen -> new HashMap<>())
                        .put(
                                requireNonNull(steps.get(place).figures().onDevice())
                                        .startNs(),
                                place));
        Set<Optional<String>> labels =
                steps.stream().map(step -> Optional.ofNullable(step.step())).collect(Collectors.toSet());
        boolean lacksRanks = job.jobSize() > job.comparedRanks() || job.comparedRanks() == 1;
        job.chosenRanks().forEach(rank -> {
            Map<String, List<RankCall>> calls = Lists.groupBy(
                    job.callsOf(rank).stream()
                            .filter(call -> call.step() != null
                                    && labels.contains(
                                            Optional.ofNullable(call.step().step())))
                            .toList(),
                    call -> call.call().member().id());
            job.ranks.get(rank).members().stream()
                    .filter(member -> !job.run.leavesOut(member))
                    .forEach(member -> add(
                            draft,
                            new CaptureWork(
                                    job.run,
                                    member,
                                    placesOfCapture.getOrDefault(member.id(), Map.of()),
                                    calls.getOrDefault(member.id(), List.of())),
                            lacksRanks));
        });
        meetings = draft.meetings.finish();
        nodes = draft.nodes;
        graph = draft.edges.build(nodes.size());
    }

    public StoredRun.Member captureOf(int node) {
        return captures.get(nodes.capture(node));
    }

    private void add(GraphDraft draft, CaptureWork work, boolean lacksRanks) {
        if (work.tasks.isEmpty()) {
            return;
        }
        draft.capture = captures.size();
        draft.shiftNs = work.member.clockOffsetNs() - draft.originNs;
        captures.add(work.member);
        if (work.computesOnHost) {
            OperatorChain.add(draft, work);
        } else {
            DeviceStreams.add(draft, work);
        }
        Map<Task, Meeting> joined = new HashMap<>();
        work.tasks.stream()
                .filter(Task::isCollective)
                .forEach(task -> joined.put(task, draft.meetings.addCollective(task, work.computesOnHost, lacksRanks)));
        Map<Integer, List<Task>> ofStep = Lists.groupBy(work.tasks, task -> task.step);
        work.steps.forEach((place, step) -> GradientNodes.of(
                        step, ofStep.getOrDefault(place, List.of()), joined, job.run.shiftOf(work.member))
                .ifPresent(gradients::add));
    }
}
