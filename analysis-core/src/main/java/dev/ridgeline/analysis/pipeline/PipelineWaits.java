package dev.ridgeline.analysis.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The step table's pipeline waiting, where a capture alone cannot tell it because no transfer times were recorded. */
public final class PipelineWaits {
    private PipelineWaits() {}

    /** The run's steps. The other ranks are read only if a step needs them. */
    public static Report<StepRow<StepTimes>> stepsOf(RunAnalysis run) {
        Report<StepRow<StepTimes>> steps = run.steps();
        if (steps.rows().stream()
                .allMatch(row ->
                        row.figures().pipelineWaitNs() != null || row.figures().fromVendorTable())) {
            return steps;
        }
        JobCollectives job = new JobCollectives(run);
        Map<List<Object>, Long> known = new HashMap<>();
        job.chosenRanks()
                .forEach(place -> Lists.groupBy(
                                job.callsOf(place).stream()
                                        .filter(call -> call.step() != null)
                                        .toList(),
                                call -> CaptureStep.of(requireNonNull(call.step()))
                                        .key())
                        .forEach((step, calls) ->
                                Optional.ofNullable(of(calls)).ifPresent(waitNs -> known.put(step, waitNs))));
        List<StepRow<StepTimes>> rows = steps.rows().stream()
                .map(row -> row.figures() instanceof StepFigures own
                                && own.pipelineWaitNs() == null
                                && known.containsKey(CaptureStep.of(row).key())
                        ? CaptureStep.of(row)
                                .<StepTimes>with(own.withPipelineWait(requireNonNull(
                                        known.get(CaptureStep.of(row).key()))))
                        : row)
                .toList();
        boolean someUnknown = rows.stream()
                .anyMatch(row ->
                        row.figures().pipelineWaitNs() == null && !row.figures().fromVendorTable());
        return new RowReport<>(
                rows,
                Lists.concat(
                        steps.warnings(),
                        !someUnknown
                                ? List.of()
                                : Note.reworded(
                                        List.of(Note.of(
                                                WarningCode.TRANSFER_UNKNOWN,
                                                "groups.pipeline_wait_unknown",
                                                run.name(),
                                                Message.of("groups.record_transfer"))),
                                        run.run.wording())));
    }

    /** Of one step's calls; null if the transfer of a send is not known. */
    static @Nullable Long of(List<RankCall> calls) {
        IntervalUnion waits = new IntervalUnion();
        long exposedNs = 0;
        for (RankCall send : byStart(calls.stream().filter(RankCall::isSend).toList())) {
            TimeSpan wait = send.waitSpan().orElse(null);
            if (wait == null) {
                return null;
            }
            long newFromNs = Math.min(waits.add(wait.startNs(), wait.endNs()), wait.endNs());
            exposedNs += send.exposedWithin(wait.durationNs()) - send.exposedWithin(newFromNs - wait.startNs());
        }
        return exposedNs;
    }

    static List<RankCall> byStart(List<RankCall> calls) {
        return calls.stream()
                .sorted(Comparator.comparingLong(call -> call.call().startNs()))
                .toList();
    }
}
