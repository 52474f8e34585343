package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.List;

/** HCCL's way of turning percentages of the bytes into cuts: a binary search in single precision, which does not always find the nearest. */
public final class HcclPercentageSplit {
    public static final int MAX_BUCKETS = 8;
    public static final int ALIGNMENT = 32;

    private final long[] cumulative;

    public HcclPercentageSplit(Gradients gradients, int alignment) {
        cumulative = new long[gradients.count()];
        long sum = 0;
        for (int index = 0; index < cumulative.length; index++) {
            sum += (gradients.bytes(index, index + 1) + alignment - 1) / alignment * alignment;
            cumulative[index] = sum;
        }
    }

    /** The last percentage is whatever remains. */
    public List<Integer> ends(List<Double> percentages) {
        int last = cumulative.length - 1;
        List<Integer> ends = new ArrayList<>();
        float target = 0;
        for (double percentage : percentages.subList(0, percentages.size() - 1)) {
            target += (float) percentage / 100 * (float) cumulative[last];
            for (int cut = Math.max(locate(target), ends.isEmpty() ? 0 : ends.get(ends.size() - 1) + 1);
                    cut < last;
                    cut++) {
                ends.add(cut);
                if ((float) cumulative[cut + 1] > target) {
                    break;
                }
            }
        }
        ends.add(last);
        return ends;
    }

    /** Each aims a quarter of a gradient past its cut. They are multiples of 2^-17, so that HCCL, which adds them in 32-bit floats, gets exactly 100. */
    public List<Double> percentagesFor(List<Integer> ends) {
        List<Double> percentages = new ArrayList<>();
        double before = 0;
        for (int end : ends.subList(0, ends.size() - 1)) {
            double aim = (double) cumulative[end] + (double) (cumulative[end + 1] - cumulative[end]) / 4;
            double upTo = Math.scalb(
                    Math.rint(Math.scalb(100 * aim / (double) Math.max(1, cumulative[cumulative.length - 1]), 17)),
                    -17);
            percentages.add(upTo - before);
            before = upTo;
        }
        percentages.add(100 - before);
        return percentages;
    }

    private int locate(float target) {
        int probe = 0;
        for (int low = 0, high = cumulative.length - 1; low <= high; ) {
            probe = (low + high) >>> 1;
            if ((float) cumulative[probe] == target) {
                return probe;
            } else if ((float) cumulative[probe] < target) {
                low = probe + 1;
            } else {
                high = probe - 1;
            }
        }
        boolean earlierIsNearer = probe > 0
                && (float) cumulative[probe] > target
                && target - (float) cumulative[probe - 1] <= (float) cumulative[probe] - target;
        return earlierIsNearer ? probe - 1 : probe;
    }
}
