package dev.ridgeline.samples;

import dev.ridgeline.samples.answers.FusionAnswer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Tries every split of a fusion problem. Bit i of a plan is set if a bucket ends at gradient i. */
final class BruteForce {
    private BruteForce() {}

    /** The plans that finish no later than the margin after the best one. */
    static List<List<Integer>> plansWithin(double marginNs, FusionAnswer problem) {
        int count = problem.bytes().size();
        int lastEnd = 1 << (count - 1);
        double[] finishNs = IntStream.range(0, lastEnd)
                .mapToDouble(cuts -> finishNs(cuts | lastEnd, problem))
                .toArray();
        double limitNs = Arrays.stream(finishNs).min().orElseThrow() + marginNs;
        return IntStream.range(0, lastEnd)
                .filter(cuts -> finishNs[cuts] <= limitNs)
                .mapToObj(cuts -> IntStream.range(0, count)
                        .filter(i -> endsAt(cuts | lastEnd, i))
                        .boxed()
                        .toList())
                .toList();
    }

    private static double finishNs(int plan, FusionAnswer problem) {
        double finishNs = 0;
        long bytes = 0;
        for (int i = 0; i < problem.bytes().size(); i++) {
            bytes += problem.bytes().get(i);
            if (endsAt(plan, i)) {
                finishNs =
                        Math.max(finishNs, problem.readyNs().get(i)) + problem.alphaNs() + problem.nsPerByte() * bytes;
                bytes = 0;
            }
        }
        return finishNs;
    }

    private static boolean endsAt(int plan, int gradient) {
        return (plan >> gradient & 1) == 1;
    }
}
