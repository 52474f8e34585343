package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the optimal split under limits. A plan meets a deadline exactly when its m-th bucket from the end is ready m
 * start-ups and all the remaining bytes before it, so a greedy pass from the back tells whether a deadline can be met.
 */
public final class LimitedSolver {
    private static final Moment NEVER = new Moment(Long.MAX_VALUE / 2, 0);

    private final Gradients gradients;
    private final Cost cost;
    private final Limits limits;

    private LimitedSolver(Gradients gradients, Cost cost, Limits limits) {
        this.gradients = gradients;
        this.cost = cost;
        this.limits = limits;
    }

    /** Empty if no plan keeps to the limits. */
    public static Optional<Schedule> optimal(Gradients gradients, Cost cost, Limits limits) {
        Schedule free = Solver.optimal(gradients, cost);
        return limits.allow(free) && gradients.keepsKindsApart(free.ends())
                ? Optional.of(free)
                : new LimitedSolver(gradients, cost, limits).solve(free.finishNs() - 1);
    }

    /** How many buckets the gradients need at least. */
    public static int fewestBuckets(Gradients gradients, long bucketBytes) {
        return new LimitedSolver(gradients, new Cost(0, 0), new Limits(Integer.MAX_VALUE, bucketBytes))
                .meeting(NEVER, 0)
                .orElseThrow()
                .ends()
                .size();
    }

    private Optional<Schedule> solve(long unreachableNs) {
        Optional<Schedule> any = meeting(NEVER, 0);
        if (any.isEmpty()) {
            return any;
        }
        Schedule best = any.get();
        for (long low = unreachableNs; best.finishNs() - low > 2; ) {
            long middle = low + (best.finishNs() - low) / 2;
            Optional<Schedule> found = meeting(new Moment(middle, 0), 0);
            best = found.orElse(best);
            low = found.isPresent() ? low : middle;
        }
        // Finishes can differ by less than a nanosecond.
        for (Optional<Schedule> earlier = Optional.of(best);
                earlier.isPresent();
                earlier = meeting(best.finish(), -1)) {
            best = earlier.get();
        }
        return meeting(best.finish(), 0);
    }

    /** The plan with the fewest buckets that finishes by the deadline, or for a sign of -1 before it. */
    private Optional<Schedule> meeting(Moment deadline, int highestSign) {
        int total = gradients.count();
        List<Integer> ends = new ArrayList<>();
        for (int left = total; left > 0; ) {
            int past = left;
            ends.add(past - 1);
            long slackNs = gradients.readyNs(past - 1) + ends.size() * cost.alphaNs() - deadline.wholeNs();
            while (left > 0
                    && (left == past
                            || (gradients.bytes(left - 1, past) <= limits.bucketBytes() && !gradients.startsKind(left)))
                    && cost.sign(slackNs, gradients.bytes(left - 1, total) - deadline.bytes()) <= highestSign) {
                left--;
            }
            if (left == past || ends.size() > limits.buckets()) {
                return Optional.empty();
            }
        }
        Collections.reverse(ends);
        return Optional.of(Schedule.replay(gradients, cost, ends));
    }
}
