package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.Gradient;
import dev.ridgeline.samples.job.Workload;
import java.util.List;

/**
 * The job's fusion problem and its solution.
 *
 * @param bytes of each gradient, in ready order
 * @param readyNs of each gradient, from when the last rank starts its last backward pass: the maximum over ranks, then
 *     the median over steps, then the running maximum
 * @param current the job's own buckets, replayed on those times
 * @param optimal the plan that finishes first and, among such plans, has the fewest buckets
 */
public record FusionAnswer(
        long alphaNs, double nsPerByte, List<Long> bytes, List<Long> readyNs, Plan current, Plan optimal) {
    /** A split, by the index of each bucket's last gradient. Times are rounded to whole nanoseconds. */
    public record Plan(List<Integer> ends, int buckets, long finishNs, long tailNs) {}

    static FusionAnswer of(Workload workload, List<Long> readyNs) {
        List<Gradient> gradients = workload.model().gradients();
        FusionProblem problem = new FusionProblem(gradients, readyNs, workload.cost());
        return new FusionAnswer(
                workload.cost().alphaNs(),
                workload.cost().nsPerByte(),
                gradients.stream().map(Gradient::bytes).toList(),
                readyNs,
                problem.replay(workload.bucketEnds()),
                problem.replay(problem.optimalEnds()));
    }
}
