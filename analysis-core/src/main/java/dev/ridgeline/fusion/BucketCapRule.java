package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.List;

/** How a framework that takes one size forms its buckets. */
public enum BucketCapRule {
    /** A bucket closes with the gradient that makes it reach the cap, as in DDP and Megatron. */
    CLOSE_ON_REACHING,
    /** A bucket leaves when a gradient arrives that would take it above the cap, as in DeepSpeed. */
    FLUSH_BEFORE_EXCEEDING;

    /** One cap for each bucket; the last repeats. */
    public List<Integer> ends(Gradients gradients, long... caps) {
        List<Integer> ends = new ArrayList<>();
        for (int first = 0; first < gradients.count(); first = ends.get(ends.size() - 1) + 1) {
            long cap = caps[Math.min(ends.size(), caps.length - 1)];
            ends.add(
                    this == CLOSE_ON_REACHING
                            ? Math.min(gradients.count() - 1, gradients.firstExceeding(first, cap - 1))
                            : Math.max(first, gradients.firstExceeding(first, cap) - 1));
        }
        return ends;
    }

    public BucketSchedule replay(Gradients gradients, CollectiveCost cost, List<Integer> ends) {
        return BucketSchedule.replay(asSent(gradients), cost, ends);
    }

    public BucketSchedule replay(Gradients gradients, CollectiveCost cost, long cap) {
        return replay(gradients, cost, ends(gradients, cap));
    }

    /** The gradients with the times from which a bucket that ends in each can leave. */
    Gradients asSent(Gradients gradients) {
        return this == CLOSE_ON_REACHING ? gradients : gradients.eachWaitingForTheNext();
    }

    /** The largest cap that still gives this plan; {@link Long#MAX_VALUE} for one bucket. */
    long highestCap(Gradients gradients, BucketSchedule plan) {
        long highest = Long.MAX_VALUE;
        for (int bucket = 0; bucket + 1 < plan.ends().size(); bucket++) {
            int past = plan.ends().get(bucket) + 1;
            highest = Math.min(
                    highest,
                    this == CLOSE_ON_REACHING
                            ? gradients.bytes(plan.firstOf(bucket), past)
                            : gradients.bytes(plan.firstOf(bucket), past + 1) - 1);
        }
        return highest;
    }
}
