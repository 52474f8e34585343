package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a deadline can be met. A plan meets it exactly when its m-th bucket from the end is ready m start-ups and
 * all the remaining bytes before it, so a pass from the back that makes each bucket as large as it may be uses the fewest.
 *
 * @param keepsKindsApart whether a bucket ends where the data type or the group changes
 */
record DeadlineSolver(Gradients gradients, CollectiveCost cost, BucketLimits limits, boolean keepsKindsApart) {
    static final ExactTime NEVER = new ExactTime(Long.MAX_VALUE / 2, 0);

    /** The plan with the fewest buckets that finishes at the deadline or before. */
    Optional<BucketSchedule> by(ExactTime deadline) {
        return meeting(deadline, 0);
    }

    Optional<BucketSchedule> before(ExactTime deadline) {
        return meeting(deadline, -1);
    }

    private Optional<BucketSchedule> meeting(ExactTime deadline, int highestSign) {
        int total = gradients.count();
        List<Integer> ends = new ArrayList<>();
        for (int left = total; left > 0; ) {
            int past = left;
            ends.add(past - 1);
            long slackNs = gradients.readyNs(past - 1) + ends.size() * cost.alphaNs() - deadline.wholeNs();
            while (left > 0
                    && (left == past || mayGrow(left, past))
                    && cost.sign(slackNs, gradients.bytes(left - 1, total) - deadline.bytes()) <= highestSign) {
                left--;
            }
            if (left == past || ends.size() > limits.buckets()) {
                return Optional.empty();
            }
        }
        Collections.reverse(ends);
        return Optional.of(BucketSchedule.replay(gradients, cost, ends));
    }

    /** Whether the bucket from {@code first} up to {@code past} may take the gradient before it. */
    private boolean mayGrow(int first, int past) {
        return gradients.bytes(first - 1, past) <= limits.bucketBytes()
                && !(keepsKindsApart && gradients.startsKind(first));
    }
}
