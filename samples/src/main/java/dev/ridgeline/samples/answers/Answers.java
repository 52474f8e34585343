package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.Schedule;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.Worker;
import java.util.ArrayList;
import java.util.List;

/**
 * What really happened in a job, even where the chosen recording does not show it. Points in time are Unix nanoseconds
 * on the rank's own clock.
 *
 * @param steps by rank and then by step; without step markers, one unnamed step for each rank
 * @param ranges by rank and then by start; empty unless mstx is recorded
 */
public record Answers(
        List<CaptureAnswer> captures, List<StepAnswer> steps, List<RangeAnswer> ranges, FusionAnswer fusion) {
    public static Answers of(Schedule schedule, ProfilerSettings recording) {
        List<CaptureAnswer> captures = new ArrayList<>();
        List<StepAnswer> steps = new ArrayList<>();
        List<RangeAnswer> ranges = new ArrayList<>();
        ReadyTimes readyTimes = new ReadyTimes(schedule.workload);
        for (int rank = 0; rank < schedule.workload.ranks(); rank++) {
            StepTable table = new StepTable(rank, recording.stepMarkers());
            long kernels = 0;
            long collectives = 0;
            for (Step step : schedule.steps(rank)) {
                kernels += step.device().kernels().size();
                collectives += step.device().collectives().size();
                table.add(step);
                readyTimes.add(rank, step);
                if (recording.mstx()) {
                    ranges.addAll(RangeAnswer.allOf(rank, step));
                }
            }
            steps.addAll(table.finish());
            Worker worker = schedule.worker(rank);
            long skewNs = schedule.workload.clockSkewNs(rank);
            captures.add(new CaptureAnswer(
                    rank, worker.folderName(), worker.host(), worker.device(), skewNs, kernels, collectives));
        }
        FusionAnswer fusion = FusionAnswer.of(schedule.workload, readyTimes.typicalNs());
        return new Answers(List.copyOf(captures), List.copyOf(steps), List.copyOf(ranges), fusion);
    }

    public List<StepAnswer> stepsOf(int rank) {
        return steps.stream().filter(step -> step.rank() == rank).toList();
    }
}
