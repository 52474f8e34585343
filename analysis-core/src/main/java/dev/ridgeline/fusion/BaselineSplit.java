package dev.ridgeline.fusion;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The splits that defaults and other methods give. */
public enum BaselineSplit {
    NO_FUSION,
    SINGLE_BUCKET,
    /** PyTorch's, with no argument: a first bucket of 1 MiB, and then 25. */
    DDP_DEFAULT,
    /** PyTorch's when 25 is passed, which then applies to the first bucket too. */
    DDP_25MIB,
    /** One cut, at a share of the bytes that was tuned for ResNet-50. */
    HCCL_DEFAULT,
    /** Shi, Chu and Li's MG-WFBP: merge while the next gradient comes within one start-up. */
    MG_WFBP,
    /** The graph compiler's: try each first bucket, and fill the rest greedily. */
    VENDOR_SEARCH;

    private static final long MIB = 1 << 20;

    public List<Integer> ends(Gradients gradients, CollectiveCost cost) {
        return switch (this) {
            case NO_FUSION -> IntStream.range(0, gradients.count()).boxed().toList();
            case SINGLE_BUCKET -> List.of(gradients.count() - 1);
            case DDP_DEFAULT -> BucketCapRule.CLOSE_ON_REACHING.ends(gradients, MIB, 25 * MIB);
            case DDP_25MIB -> BucketCapRule.CLOSE_ON_REACHING.ends(gradients, 25 * MIB);
            case HCCL_DEFAULT -> new HcclPercentageSplit(gradients, 1).ends(List.of(96.54, 3.46));
            case MG_WFBP -> mergeWhileClose(gradients, cost);
            case VENDOR_SEARCH -> searchFirstBucket(gradients, cost);
        };
    }

    private static List<Integer> mergeWhileClose(Gradients gradients, CollectiveCost cost) {
        List<Integer> ends = new ArrayList<>();
        double freeNs = 0;
        for (int first = 0, last = 0; last < gradients.count(); last++) {
            double startNs = Math.max(freeNs, (double) gradients.readyNs(last));
            if (last + 1 == gradients.count()
                    || (double) gradients.readyNs(last + 1) - startNs >= (double) cost.alphaNs()) {
                ends.add(last);
                freeNs = startNs + cost.of(gradients.bytes(first, last + 1));
                first = last + 1;
            }
        }
        return ends;
    }

    /** Its score leaves out waits that are shorter than a start-up, as the original's does. */
    private static List<Integer> searchFirstBucket(Gradients gradients, CollectiveCost cost) {
        int last = gradients.count() - 1;
        List<Integer> best = List.of(last);
        double bestScore = (double) gradients.lastReadyNs() + cost.of(gradients.bytes(0, last + 1));
        for (int firstEnd = 0; firstEnd < last; firstEnd++) {
            List<Integer> ends = new ArrayList<>(List.of(firstEnd));
            double busyNs = cost.of(gradients.bytes(0, firstEnd + 1));
            double score = (double) gradients.readyNs(firstEnd) + busyNs;
            for (int end = firstEnd;
                    end < last && ends.size() <= HcclPercentageSplit.MAX_BUCKETS;
                    end = ends.get(ends.size() - 1)) {
                int next = gradients.lastReadyBy(gradients.readyNs(end) + (long) busyNs + cost.alphaNs());
                if (next == end) {
                    score += (double) (gradients.readyNs(++next) - gradients.readyNs(end)) - busyNs;
                }
                busyNs = cost.of(gradients.bytes(end + 1, next + 1));
                score += busyNs;
                ends.add(next);
            }
            if (ends.size() <= HcclPercentageSplit.MAX_BUCKETS && score < bestScore) {
                best = ends;
                bestScore = score;
            }
        }
        return best;
    }
}
