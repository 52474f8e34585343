package dev.ridgeline.analysis.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every stage of every pipeline, step by step. Only one pipeline's calls are in memory at a time. */
public final class PipelineAnalysis {
    private PipelineAnalysis() {}

    /** A schedule needs all its stages, so the rows of the ranks that are not chosen are dropped only at the end. */
    public static Report<StepRow<StageStep>> of(JobCollectives chosen) {
        JobCollectives job = chosen.run.leavesRanksOut() && !chosen.stages.pipelines.isEmpty()
                ? new JobCollectives(chosen.run.ofAllRanks())
                : chosen;
        Set<String> captures = chosen.run.memberIds();
        Map<Integer, Integer> placeOfRank = new HashMap<>();
        job.chosenRanks()
                .forEach(place -> Optional.ofNullable(job.ranks.get(place).rank())
                        .ifPresent(rank -> placeOfRank.putIfAbsent(rank, place)));
        long originNs = job.run.run.originNs();
        List<StepRow<StageStep>> rows = job.stages.pipelines.stream()
                .flatMap(pipeline -> stepsOf(job, pipeline, placeOfRank))
                .flatMap(step -> step.rows(originNs))
                .filter(row -> captures.contains(row.capture()))
                .toList();
        List<Note> notes = new ArrayList<>();
        if (rows.isEmpty()) {
            notes.add(
                    job.paired.sendsOfGroup().isEmpty()
                            ? Note.of(WarningCode.NO_PIPELINE, "groups.no_pipeline", job.run.name())
                            : Note.of(
                                    WarningCode.NO_PIPELINE,
                                    "groups.stages_unknown",
                                    job.run.name(),
                                    Message.of("groups.record_ranks")));
        } else if (rows.stream().anyMatch(row -> row.figures().schedule() == null)) {
            notes.add(Note.of(
                    WarningCode.NO_PIPELINE,
                    "groups.schedule_unknown",
                    job.run.name(),
                    Message.of("groups.record_stages")));
        }
        if (job.stages.inferred) {
            notes.add(Note.of(WarningCode.GROUPS_INFERRED, "groups.stages_inferred", job.run.name()));
        }
        return new RowReport<>(rows, Lists.concat(chosen.warnings(), Note.reworded(notes, job.run.run.wording())));
    }

    /** Steps pair up by role and label, and those that share both by their order. */
    private static Stream<PipelineStep> stepsOf(
            JobCollectives job, List<Integer> pipeline, Map<Integer, Integer> placeOfRank) {
        Map<List<Object>, List<PipelineStep.Stage>> steps = new LinkedHashMap<>();
        for (int stage = 0; stage < pipeline.size(); stage++) {
            Integer place = placeOfRank.get(pipeline.get(stage));
            Map<List<Object>, Integer> repeats = new HashMap<>();
            List<RankCall> inSteps = place == null
                    ? List.of()
                    : job.callsOf(place).stream()
                            .filter(call -> call.step() != null)
                            .toList();
            for (List<RankCall> calls : Lists.groupBy(
                            inSteps,
                            call -> CaptureStep.of(requireNonNull(call.step())).key())
                    .values()) {
                StepRow<StepSummary> step = requireNonNull(calls.get(0).step());
                List<Object> name = List.of(String.valueOf(step.role()), String.valueOf(step.step()));
                List<RankCall> sends = calls.stream()
                        .filter(call -> call.isSend() && call.betweenStages())
                        .toList();
                if (!sends.isEmpty()) {
                    steps.computeIfAbsent(
                                    List.of(name, repeats.merge(name, 1, Integer::sum)), unseen -> new ArrayList<>())
                            .add(new PipelineStep.Stage(stage, step, calls, sends));
                }
            }
        }
        return steps.values().stream().map(stages -> new PipelineStep(pipeline, stages));
    }
}
