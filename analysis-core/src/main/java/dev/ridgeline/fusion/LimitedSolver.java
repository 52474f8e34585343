package dev.ridgeline.fusion;

import java.util.Optional;

/** Finds the optimal split under limits, by searching for the earliest deadline that can be met. */
public final class LimitedSolver {
    private LimitedSolver() {}

    /** Empty if no plan keeps to the limits. */
    public static Optional<Schedule> optimal(Gradients gradients, Cost cost, Limits limits) {
        Schedule free = Solver.optimal(gradients, cost);
        if (limits.allow(free) && gradients.keepsKindsApart(free.ends())) {
            return Optional.of(free);
        }
        Deadlines deadlines = new Deadlines(gradients, cost, limits, true);
        return deadlines.by(Deadlines.NEVER).flatMap(any -> earliest(deadlines, any, free.finishNs() - 1));
    }

    /** How many buckets the gradients need at least. */
    public static int fewestBuckets(Gradients gradients, long bucketBytes) {
        return new Deadlines(gradients, new Cost(0, 0), new Limits(Integer.MAX_VALUE, bucketBytes), true)
                .by(Deadlines.NEVER)
                .orElseThrow()
                .ends()
                .size();
    }

    private static Optional<Schedule> earliest(Deadlines deadlines, Schedule any, long unreachableNs) {
        Schedule best = any;
        for (long low = unreachableNs; best.finishNs() - low > 2; ) {
            long middle = low + (best.finishNs() - low) / 2;
            Optional<Schedule> found = deadlines.by(new Moment(middle, 0));
            best = found.orElse(best);
            low = found.isPresent() ? low : middle;
        }
        // Finishes can differ by less than a nanosecond.
        for (Optional<Schedule> earlier = Optional.of(best);
                earlier.isPresent();
                earlier = deadlines.before(best.finish())) {
            best = earlier.get();
        }
        return deadlines.by(best.finish());
    }
}
