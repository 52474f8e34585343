package dev.ridgeline.fusion;

/** Finds the optimal split in linear time. */
public final class FusionSolver {
    private final Gradients gradients;
    private final CollectiveCost cost;
    /** The earliest finish of the first j gradients is {@code wholeNs[j] + nsPerByte * queuedBytes[j]}. */
    private final long[] wholeNs;

    private final long[] queuedBytes;

    private FusionSolver(Gradients gradients, CollectiveCost cost) {
        this.gradients = gradients;
        this.cost = cost;
        this.wholeNs = new long[gradients.count() + 1];
        this.queuedBytes = new long[gradients.count() + 1];
    }

    public static BucketSchedule optimal(Gradients gradients, CollectiveCost cost) {
        FusionSolver solver = new FusionSolver(gradients, cost);
        solver.findEarliestFinishes();
        // Keeping the best prefix does not give the fewest buckets, since a later wait can hide a slower one.
        ExactTime finish = new ExactTime(solver.wholeNs[gradients.count()], solver.queuedBytes[gradients.count()]);
        return new DeadlineSolver(gradients, cost, BucketLimits.NONE, false)
                .by(finish)
                .orElseThrow();
    }

    /**
     * Only two cuts can be best before a last bucket. Among prefixes that are sent by the time it is ready, the longest
     * leaves it the least to carry. Among the others the shortest wins, since dropping a gradient from a prefix saves at
     * least what it adds to the bucket.
     */
    private void findEarliestFinishes() {
        int sent = 0;
        for (int count = 1; count <= gradients.count(); count++) {
            long readyNs = gradients.readyNs(count - 1);
            while (sent + 1 < count && cost.sign(wholeNs[sent + 1] - readyNs, queuedBytes[sent + 1]) <= 0) {
                sent++;
            }
            wholeNs[count] = readyNs + cost.alphaNs();
            queuedBytes[count] = gradients.bytes(sent, count);
            if (sent + 1 < count) {
                long queuedNs = wholeNs[sent + 1] + cost.alphaNs();
                long queued = queuedBytes[sent + 1] + gradients.bytes(sent + 1, count);
                if (cost.sign(queuedNs - wholeNs[count], queued - queuedBytes[count]) < 0) {
                    wholeNs[count] = queuedNs;
                    queuedBytes[count] = queued;
                }
            }
        }
    }
}
