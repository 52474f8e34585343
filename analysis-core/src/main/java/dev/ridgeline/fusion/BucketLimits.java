package dev.ridgeline.fusion;

import java.util.stream.IntStream;

/** What a plan must keep to. A gradient that is larger than a bucket may be gets one to itself. */
public record BucketLimits(int buckets, long bucketBytes) {
    public static final BucketLimits NONE = new BucketLimits(Integer.MAX_VALUE, Long.MAX_VALUE);

    public BucketLimits {
        if (buckets < 1 || bucketBytes < 1) {
            throw new IllegalArgumentException("no plan has %d buckets of %d bytes".formatted(buckets, bucketBytes));
        }
    }

    public BucketLimits withAtMost(int count) {
        return new BucketLimits(Math.min(buckets, count), bucketBytes);
    }

    public boolean allow(BucketSchedule plan) {
        return plan.ends().size() <= buckets
                && IntStream.range(0, plan.ends().size())
                        .allMatch(bucket -> plan.slots().get(bucket).bytes() <= bucketBytes
                                || plan.firstOf(bucket) == plan.ends().get(bucket));
    }
}
