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

    /** When the last gradient is back in its place, if the schedule's buckets are sent beside that undisturbed work. */
    public long doneNs(long[] undisturbedNs, BucketSchedule buckets, CollectiveCost cost) {
        double nowNs = 0;
        double busyUntilNs = 0;
        double copiedNs = 0;
        long doneWorkNs = 0;
        long bytes = 0;
        for (int bucket = 0; bucket < buckets.ends().size(); bucket++) {
            double workNs = (double) (undisturbedNs[buckets.ends().get(bucket)] - doneWorkNs);
            doneWorkNs = undisturbedNs[buckets.ends().get(bucket)];
            nowNs += bucket == 0 ? 0 : (double) pauseNs;
            nowNs += workNs + Math.min(workNs, Math.max(0, busyUntilNs - nowNs) / slowdown) * (slowdown - 1);
            long size = buckets.slots().get(bucket).bytes();
            busyUntilNs = Math.max(busyUntilNs, nowNs) + cost.of(size);
            copiedNs = Math.max(copiedNs, busyUntilNs) + copyBackNsPerByte * (double) size;
            bytes += size;
        }
        return Math.round(Math.max(copiedNs, nowNs + copyBackNsPerByte * (double) bytes));
    }
}
