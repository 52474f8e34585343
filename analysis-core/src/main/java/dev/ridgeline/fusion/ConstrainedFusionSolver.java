package dev.ridgeline.fusion;

import java.util.Optional;

/** Finds the optimal split under limits, by searching for the earliest deadline that can be met. */
public final class ConstrainedFusionSolver {
    private ConstrainedFusionSolver() {}

    /** Empty if no plan keeps to the limits. */
    public static Optional<BucketSchedule> optimal(Gradients gradients, CollectiveCost cost, BucketLimits limits) {
        BucketSchedule free = FusionSolver.optimal(gradients, cost);
        if (limits.allow(free) && gradients.keepsKindsApart(free.ends())) {
            return Optional.of(free);
        }
        DeadlineSolver deadlines = new DeadlineSolver(gradients, cost, limits, true);
        return deadlines.by(DeadlineSolver.NEVER).flatMap(any -> earliest(deadlines, any, free.finishNs() - 1));
    }

    /** How many buckets the gradients need at least. */
    public static int fewestBuckets(Gradients gradients, long bucketBytes) {
        return new DeadlineSolver(
                        gradients, new CollectiveCost(0, 0), new BucketLimits(Integer.MAX_VALUE, bucketBytes), true)
                .by(DeadlineSolver.NEVER)
                .orElseThrow()
                .ends()
                .size();
    }

    private static Optional<BucketSchedule> earliest(DeadlineSolver deadlines, BucketSchedule any, long unreachableNs) {
        BucketSchedule best = any;
        for (long low = unreachableNs; best.finishNs() - low > 2; ) {
            long middle = low + (best.finishNs() - low) / 2;
            Optional<BucketSchedule> found = deadlines.by(new ExactTime(middle, 0));
            best = found.orElse(best);
            low = found.isPresent() ? low : middle;
        }
        // Finishes can differ by less than a nanosecond.
        for (Optional<BucketSchedule> earlier = Optional.of(best);
                earlier.isPresent();
                earlier = deadlines.before(best.finish())) {
            best = earlier.get();
        }
        return deadlines.by(best.finish());
    }
}
