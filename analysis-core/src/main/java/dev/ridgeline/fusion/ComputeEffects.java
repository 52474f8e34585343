package dev.ridgeline.fusion;

/**
 * What a split does to the computing, which the channel model leaves out.
 *
 * @param slowdown the factor by which backward takes longer while the channel is busy
 * @param pauseNs for which backward stands still to send a bucket
 * @param copyBackNsPerByte of copying gradients out of their buckets, which begins once backward has ended
 */
public record ComputeEffects(double slowdown, long pauseNs, double copyBackNsPerByte) {
    public static final ComputeEffects NONE = new ComputeEffects(1, 0, 0);

    /** The ready times without any communication, from those that were recorded under this schedule. */
    public long[] undisturbed(long[] recordedNs, BucketSchedule schedule) {
        long[] readyNs = new long[recordedNs.length];
        double workNs = 0;
        long nowNs = 0;
        long busyUntilNs = 0;
        for (int index = 0, bucket = 0; index < readyNs.length; index++) {
            long takenNs = Math.max(0, recordedNs[index] - nowNs);
            long besideNs = Math.min(takenNs, Math.max(0, busyUntilNs - nowNs));
            workNs += (double) (takenNs - besideNs) + (double) besideNs / slowdown;
            readyNs[index] = Math.round(workNs);
            nowNs += takenNs;
            if (schedule.ends().get(bucket) == index) {
                busyUntilNs = schedule.slots().get(bucket++).endNs();
                nowNs += pauseNs;
            }
        }
        return readyNs;
    }

    /** When the last gradient is back in its place, if the schedule's buckets are sent beside that undisturbed work.
     *
     * @param sharesLink whether a bucket must share the link with those that wait behind it, and so ends later */
    public long doneNs(long[] undisturbedNs, BucketSchedule buckets, CollectiveCost cost, boolean sharesLink) {
        int count = buckets.ends().size();
        double[] readyNs = new double[count];
        double[] endNs = new double[count];
        double nowNs = 0;
        for (int bucket = 0; bucket < count; bucket++) {
            double busyUntilNs = bucket == 0 ? 0 : endNs[bucket - 1];
            double workNs = (double) (undisturbedNs[buckets.ends().get(bucket)]
                    - (bucket == 0 ? 0 : undisturbedNs[buckets.ends().get(bucket - 1)]));
            nowNs += bucket == 0 ? 0 : (double) pauseNs;
            nowNs += workNs + Math.min(workNs, Math.max(0, busyUntilNs - nowNs) / slowdown) * (slowdown - 1);
            readyNs[bucket] = nowNs;
            endNs[bucket] = Math.max(busyUntilNs, nowNs)
                    + cost.of(buckets.slots().get(bucket).bytes());
        }
        for (int bucket = 0, lastQueued = 0; bucket < count; bucket++) {
            long bytes = buckets.slots().get(bucket).bytes();
            lastQueued = Math.max(lastQueued, bucket);
            while (sharesLink && lastQueued + 1 < count && readyNs[lastQueued + 1] < endNs[lastQueued]) {
                lastQueued++;
            }
            nowNs = Math.max(nowNs, Math.min(endNs[lastQueued], endNs[bucket] + cost.of(bytes)))
                    + copyBackNsPerByte * (double) bytes;
        }
        return Math.round(nowNs);
    }
}
