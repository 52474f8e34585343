package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.Gradient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Buckets of consecutive gradients of one type share one channel, in order. Solved plainly rather than quickly. */
final class FusionProblem {
    /** Finishes closer than this differ only by floating-point rounding. */
    private static final double TIE_NS = 1e-4;

    private final List<Long> readyNs;
    private final AllReduceCost cost;
    private final int count;
    private final long[] bytesBefore;
    /** For each gradient, the first one of the run of its data type. */
    private final int[] runStart;

    FusionProblem(List<Gradient> gradients, List<Long> readyNs, AllReduceCost cost) {
        this.readyNs = readyNs;
        this.cost = cost;
        this.count = gradients.size();
        this.bytesBefore = new long[count + 1];
        this.runStart = new int[count];
        for (int i = 0; i < count; i++) {
            bytesBefore[i + 1] = bytesBefore[i] + gradients.get(i).bytes();
            boolean sameType = i > 0
                    && gradients.get(i - 1).tensor().type()
                            == gradients.get(i).tensor().type();
            runStart[i] = sameType ? runStart[i - 1] : i;
        }
    }

    FusionAnswer.Plan replay(List<Integer> ends) {
        long finishNs = Math.round(finishNs(ends));
        return new FusionAnswer.Plan(List.copyOf(ends), ends.size(), finishNs, finishNs - readyNs.get(count - 1));
    }

    double finishNs(List<Integer> ends) {
        double finishNs = 0;
        int first = 0;
        for (int last : ends) {
            finishNs = bucketFinishNs(finishNs, first, last);
            first = last + 1;
        }
        return finishNs;
    }

    /** Allows one more bucket at a time, until that reaches the finish that any number of buckets can. */
    List<Integer> optimalEnds() {
        double[] unlimitedNs = nothingSent();
        // Extending a table into itself lets each prefix build on shorter ones, with no limit on buckets.
        addBucket(unlimitedNs, unlimitedNs);

        List<int[]> lastBucketStarts = new ArrayList<>();
        double[] finishNs = nothingSent();
        while (finishNs[count] > unlimitedNs[count] + TIE_NS) {
            double[] nextNs = nothingSent();
            lastBucketStarts.add(addBucket(finishNs, nextNs));
            finishNs = nextNs;
        }

        List<Integer> ends = new ArrayList<>();
        int sent = count;
        for (int layer = lastBucketStarts.size() - 1; sent > 0; layer--) {
            ends.add(0, sent - 1);
            sent = lastBucketStarts.get(layer)[sent];
        }
        return ends;
    }

    /** Both tables give a finish by the number of gradients sent. Returns where each entry's last bucket starts. */
    private int[] addBucket(double[] beforeNs, double[] afterNs) {
        int[] starts = new int[count + 1];
        for (int last = 0; last < count; last++) {
            for (int first = runStart[last]; first <= last; first++) {
                double finishNs = bucketFinishNs(beforeNs[first], first, last);
                if (finishNs < afterNs[last + 1]) {
                    afterNs[last + 1] = finishNs;
                    starts[last + 1] = first;
                }
            }
        }
        return starts;
    }

    private double[] nothingSent() {
        double[] finishNs = new double[count + 1];
        Arrays.fill(finishNs, 1, count + 1, Double.POSITIVE_INFINITY);
        return finishNs;
    }

    private double bucketFinishNs(double channelFreeNs, int first, int last) {
        double bytes = (double) (bytesBefore[last + 1] - bytesBefore[first]);
        return Math.max(channelFreeNs, readyNs.get(last).doubleValue())
                + (double) cost.alphaNs()
                + cost.nsPerByte() * bytes;
    }
}
