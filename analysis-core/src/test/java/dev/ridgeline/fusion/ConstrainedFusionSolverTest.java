package dev.ridgeline.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ConstrainedFusionSolverTest {
    private static final Comparator<long[]> EARLIEST_THEN_FEWEST = Arrays::compare;

    @Property(tries = 3000, seed = "37")
    void equalsBruteForceUnderAllLimitsAtOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Instance given = new Instance(random);
        BucketLimits limits = new BucketLimits(1 + random.nextInt(8), 1 + random.nextInt(150));
        List<Integer> kinds = IntStream.range(0, given.count)
                .mapToObj(index -> index / (2 + (int) Math.floorMod(seed, 9L)))
                .toList();

        Optional<long[]> expected = IntStream.range(1 << given.count - 1, 1 << given.count)
                .mapToObj(cuts -> IntStream.range(0, given.count)
                        .filter(index -> (cuts >> index & 1) == 1)
                        .boxed()
                        .toList())
                .filter(ends -> given.keepsTo(ends, limits, kinds))
                .map(given::score)
                .min(EARLIEST_THEN_FEWEST);
        Optional<BucketSchedule> found =
                ConstrainedFusionSolver.optimal(given.gradients().ofKinds(kinds), given.cost(), limits);

        assertThat(found.isPresent()).isEqualTo(expected.isPresent());
        found.ifPresent(plan -> {
            assertThat(given.keepsTo(plan.ends(), limits, kinds)).isTrue();
            assertThat(given.score(plan.ends())).isEqualTo(expected.get());
            assertThat(given.gradients().lowerBoundNs(given.cost())).isLessThanOrEqualTo(expected.get()[0] / 8.0);
        });
    }

    @Property(tries = 1000, seed = "41")
    void theBestCapIsTheBestOfAllCaps(@ForAll long seed) {
        Instance given = new Instance(new Random(seed));
        for (BucketCapRule rule : BucketCapRule.values()) {
            double earliest = LongStream.rangeClosed(1, 400)
                    .mapToDouble(cap -> rule.replay(given.gradients(), given.cost(), cap)
                            .finish()
                            .ns(given.cost()))
                    .min()
                    .orElseThrow();

            BucketCapSearch.Point best = BucketCapSearch.of(given.gradients(), given.cost(), rule, BucketLimits.NONE)
                    .best()
                    .orElseThrow();

            assertThat(best.finish().ns(given.cost())).isEqualTo(earliest);
            assertThat(best.roundCap(1).doubleValue())
                    .isBetween((double) best.lowestBytes(), (double) best.highestBytes());
        }
    }

    @Test
    void theTwoCapRulesDifferAtTheGradientThatCrossesTheCap() {
        Gradients gradients = new Gradients(new long[] {4, 4, 4, 20, 1}, new long[] {10, 20, 30, 40, 50});

        assertThat(BucketCapRule.CLOSE_ON_REACHING.ends(gradients, 10)).containsExactly(2, 3, 4);
        BucketSchedule flushed = BucketCapRule.FLUSH_BEFORE_EXCEEDING.replay(gradients, new CollectiveCost(1, 0), 10);
        assertThat(flushed.ends()).containsExactly(1, 2, 3, 4);
        assertThat(flushed.slots()).map(BucketSchedule.Slot::startNs).containsExactly(30L, 40L, 50L, 51L);
    }

    /** Small whole numbers and a slope in eighths give many exact ties. */
    private static final class Instance {
        final int count;
        final long[] bytes;
        final long[] readyNs;
        final long alphaNs;
        final int eighths;

        Instance(Random random) {
            count = 1 + random.nextInt(9);
            bytes = random.longs(count, 0, 40).toArray();
            readyNs = random.longs(count, 0, 1 + random.nextInt(200)).sorted().toArray();
            alphaNs = random.nextInt(30);
            eighths = random.nextInt(20);
        }

        Gradients gradients() {
            return new Gradients(bytes, readyNs);
        }

        CollectiveCost cost() {
            return new CollectiveCost(alphaNs, eighths / 8.0);
        }

        boolean keepsTo(List<Integer> ends, BucketLimits limits, List<Integer> kinds) {
            int first = 0;
            for (int end : ends) {
                if (!kinds.get(first).equals(kinds.get(end))
                        || (end > first && Arrays.stream(bytes, first, end + 1).sum() > limits.bucketBytes())) {
                    return false;
                }
                first = end + 1;
            }
            return ends.size() <= limits.buckets();
        }

        /** The finish in eighths of a nanosecond, and the buckets. */
        long[] score(List<Integer> ends) {
            long finish = 0;
            int first = 0;
            for (int end : ends) {
                finish = Math.max(finish, 8 * readyNs[end])
                        + 8 * alphaNs
                        + eighths * Arrays.stream(bytes, first, end + 1).sum();
                first = end + 1;
            }
            return new long[] {finish, ends.size()};
        }
    }
}
