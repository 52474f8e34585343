package dev.ridgeline.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The replay against slow, plain ways to the same answers. */
class ReplayTest {
    private record Edge(int from, int to, int lagNs) {}

    @Property(tries = 200, seed = "20")
    void everyNodeStartsWhenItsLastPredecessorAllows(@ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int size) {
        Random random = new Random(seed);
        List<Edge> edges = edgesOf(random, size);
        long[] durationsNs = random.longs(size, 0, 50).toArray();
        Replay replay = new Replay(graphOf(edges, size), durationsNs);

        assertThat(replay.endsNs).containsExactly(relaxed(edges, durationsNs));
        assertThat(replay.brokenCycles()).isZero();
    }

    @Property(tries = 200, seed = "20")
    void thePathFillsTheTimeAndSlackIsTheLongestHarmlessDelay(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int size) {
        Random random = new Random(seed);
        List<Edge> edges = edgesOf(random, size);
        long[] durationsNs = random.longs(size, 1, 50).toArray();
        Replay replay = new Replay(graphOf(edges, size), durationsNs);
        long endNs = lastOf(replay.endsNs);
        long[] slackNs = replay.slackNs(node -> endNs);

        long[] reachedNs = {endNs};
        replay.walkPathBack(
                Arrays.stream(replay.endsNs).boxed().toList().indexOf(endNs), 0, endNs, (node, isLag, fromNs, toNs) -> {
                    assertThat(toNs).isEqualTo(reachedNs[0]);
                    assertThat(slackNs[node]).isZero();
                    reachedNs[0] = fromNs;
                });
        assertThat(reachedNs[0]).isZero();
        for (int node = 0; node < size; node++) {
            long[] longerNs = durationsNs.clone();
            longerNs[node] += slackNs[node] + 1;
            assertThat(lastOf(relaxed(edges, longerNs))).isEqualTo(endNs + 1);
        }
    }

    @Property(tries = 100, seed = "20")
    void transfersShareALinkEquallyAndTheirWorkCanBeRecovered(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int count) {
        Random random = new Random(seed);
        // The first half are delays, each before its transfer.
        long[] durationsNs = random.longs(2L * count, 1, 2_000).toArray();
        Graph.Builder edges = new Graph.Builder();
        IntStream.range(0, count).forEach(delay -> {
            edges.addEdge(delay, count + delay);
            edges.share(count + delay);
        });
        Replay replay = new Replay(edges.build(2 * count), durationsNs);

        double[] leftNs =
                Arrays.stream(durationsNs, count, 2 * count).asDoubleStream().toArray();
        long[] endsNs = new long[count];
        for (long tick = 0; tick < 15_000; tick++) {
            long nowNs = tick;
            int[] running = IntStream.range(0, count)
                    .filter(each -> durationsNs[each] <= nowNs && leftNs[each] > 0)
                    .toArray();
            for (int each : running) {
                leftNs[each] -= 1.0 / running.length;
                endsNs[each] = tick + 1;
            }
        }
        long[] workNs = SharedLink.workOf(
                Arrays.copyOf(durationsNs, count), Arrays.copyOfRange(replay.endsNs, count, 2 * count));
        for (int each = 0; each < count; each++) {
            assertThat(replay.endsNs[count + each]).isCloseTo(endsNs[each], within(2L * count));
            assertThat(workNs[each]).isCloseTo(durationsNs[count + each], within(2L));
        }
    }

    @Test
    void aCycleIsBrokenAndCounted() {
        Replay replay = new Replay(graphOf(List.of(new Edge(0, 1, 0), new Edge(1, 0, 0)), 2), new long[] {3, 4});

        assertThat(replay.endsNs).containsExactly(3, 7);
        assertThat(replay.brokenCycles()).isOne();
    }

    private static List<Edge> edgesOf(Random random, int size) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(order, random);
        return IntStream.range(1, size)
                .boxed()
                .flatMap(to -> random.ints(random.nextInt(4), 0, to)
                        .mapToObj(from -> new Edge(order.get(from), order.get(to), random.nextInt(5))))
                .toList();
    }

    private static Graph graphOf(List<Edge> edges, int size) {
        Graph.Builder builder = new Graph.Builder();
        edges.forEach(edge -> builder.addEdge(edge.from, edge.to, edge.lagNs));
        return builder.build(size);
    }

    private static long[] relaxed(List<Edge> edges, long[] durationsNs) {
        long[] endsNs = durationsNs.clone();
        for (int round = 0; round < endsNs.length; round++) {
            edges.forEach(edge ->
                    endsNs[edge.to] = Math.max(endsNs[edge.to], endsNs[edge.from] + edge.lagNs + durationsNs[edge.to]));
        }
        return endsNs;
    }

    private static long lastOf(long[] endsNs) {
        return Arrays.stream(endsNs).max().orElseThrow();
    }
}
