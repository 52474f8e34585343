package dev.ridgeline.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FusionSolverTest {
    @Property(tries = 3000, seed = "3")
    void equalsBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(9);
        // Small whole numbers and a slope in eighths give many exact ties.
        long[] bytes = random.longs(count, 0, 40).toArray();
        long[] readyNs =
                random.longs(count, 0, 1 + random.nextInt(200)).sorted().toArray();
        long alphaNs = random.nextInt(30);
        int eighths = random.nextInt(20);
        long bestFinish = Long.MAX_VALUE;
        int fewest = 0;
        for (int cuts = 1 << count - 1; cuts < 1 << count; cuts++) {
            long finish = finishInEighths(cuts, bytes, readyNs, alphaNs, eighths);
            if (finish < bestFinish || (finish == bestFinish && Integer.bitCount(cuts) < fewest)) {
                bestFinish = finish;
                fewest = Integer.bitCount(cuts);
            }
        }

        BucketSchedule plan =
                FusionSolver.optimal(new Gradients(bytes, readyNs), new CollectiveCost(alphaNs, eighths / 8.0));

        assertThat(finishInEighths(
                        plan.ends().stream().mapToInt(end -> 1 << end).sum(), bytes, readyNs, alphaNs, eighths))
                .isEqualTo(bestFinish);
        assertThat(plan.finishNs()).isEqualTo(Math.round(bestFinish / 8.0));
        assertThat(plan.ends()).hasSize(fewest);
    }

    private static long finishInEighths(int cuts, long[] bytes, long[] readyNs, long alphaNs, int eighths) {
        long finish = 0;
        long size = 0;
        for (int index = 0; index < bytes.length; index++) {
            size += bytes[index];
            if ((cuts >> index & 1) == 1) {
                finish = Math.max(finish, 8 * readyNs[index]) + 8 * alphaNs + eighths * size;
                size = 0;
            }
        }
        return finish;
    }
}
